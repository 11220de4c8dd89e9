"""Tests a club's pages as its organiser and its invitees use them, on the narrowest screen."""

import pytest
from playwright.sync_api import expect

from games.clubs import club_lists
from games.models import Member, Player
from games.text import _, use_language
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support import tournaments
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.clubs import invitations_to, new_club, row_of
from tests.support.in_process import import_game, last_mail, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import session_cookie

pytestmark = pytest.mark.slow(seconds=40)
ROSTER = "Name;Mail\nسارا احمدی;sara@example.org\nCleo;cleo@example\nDara;dara.with.a.long.address@accounts.example.org"


def sign_in(page, site, player):
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(player), "url": site}])


def checker(language):
    def check(page, name):
        page.wait_for_load_state()
        save_screenshot(page, f"{language}-club-{name}")
        assert_accessible(page)
        # The next button may be where the last one was, and a test taps so soon that it would count as a double tap.
        page.evaluate("sessionStorage.removeItem('last tap')")
        if language == "fa":
            assert not ENGLISH_PHRASE.findall(page.inner_text("body")), name

    return check


@pytest.mark.parametrize("language", ["en", "fa"])
def test_from_founding_a_club_to_removing_a_member(site, new_page, language):
    def press(page, label, role="button"):
        with use_language(language):
            name = _(label)
        page.get_by_role(role, name=name).first.click()

    check, ada = checker(language), confirmed_player("ada", language)
    import_game()
    page, guest = new_page(width=320, language=language), new_page(width=320, language=language)
    sign_in(page, site, ada)
    page.goto("/my-games/")
    press(page, "Clubs", "link")
    check(page, "none")
    press(page, "Found a club", "link")
    check(page, "new")
    page.fill("[name=name]", "Harbour Street")
    press(page, "Found the club")
    page.fill("[name=roster]", ROSTER)
    page.check("[name=rival]")
    check(page, "roster")
    press(page, "Check the list")
    expect(page.locator(".bad-rows")).to_contain_text("cleo@example")
    expect(page.locator("#reading-title")).to_be_in_viewport()
    check(page, "reading")
    page.click("[value=invite]")
    check(page, "founded")
    organiser = Member.objects.get(organiser=True)
    assert [invitations_to(name) for name in ("sara", "ben", "cleo")] == [1, 1, 0]
    join_url = page.input_value("#share")

    create_tournament(organiser.club, "Winter Cup", Options("swiss"), by=organiser)
    run_due_tasks()
    guest.goto(link_in(last_mail("sara"), "/member/"))
    check(guest, "invitation")
    guest.click("[value=accept]")
    expect(guest.locator(".chips")).to_contain_text("سارا احمدی")
    check(guest, "joined")
    guest.goto(join_url)
    check(guest, "join")

    press(page, "Manage the club", "link")
    check(page, "manage")
    page.click("[value^=remove]")
    check(page, "remove")
    press(page, "Remove")
    expect(page.locator("[value^=readmit]")).to_be_attached()
    assert row_of(organiser, "sara").state == "removed"


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_pages_of_a_club_with_results(site, new_page, monkeypatch, language):
    monkeypatch.setattr(club_lists, "ROWS_PER_PAGE", 10)
    tournament = tournaments.start_tournament(12, "swiss", round_count=2)
    tournaments.play_to_the_end(tournament)
    Player.objects.update(language=language)
    olga, last = tournaments.member(tournament, "Olga"), tournaments.member(tournament, "P11")
    create_tournament(olga.club, "Winter Cup", Options("ladder"), by=olga)
    page, path = new_page(width=320, language=language), f"/clubs/{olga.club_id}/"
    for member, name, address in (
        (last, "my-games", "/my-games/"),
        (last, "results", path),
        (last, "ratings", f"{path}ratings/"),
        (last, "members", f"{path}members/"),
        (olga, "found", f"{path}manage/?find=p1"),
    ):
        sign_in(page, site, member.player)
        assert page.goto(address).status == 200
        checker(language)(page, name)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_file_is_read_and_a_double_tap_invites_once(site, new_page, scripts):
    olga, page = new_club(), new_page(scripts)
    sign_in(page, site, olga.player)
    page.goto(f"/clubs/{olga.club_id}/invite/")
    file = {"name": "staff.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-16")}
    page.set_input_files("[name=roster_file]", file)
    if not scripts:
        page.click("[value=check]")
    expect(page.locator(".people")).to_contain_text("سارا احمدی")
    page.dblclick("[value=invite]")
    expect(page.get_by_role("status")).to_have_text("2 people are invited.")
    assert invitations_to("sara") == 1


def test_a_file_that_the_server_would_refuse_is_named_as_too_long(site, page):
    olga = new_club()
    sign_in(page, site, olga.player)
    page.goto(f"/clubs/{olga.club_id}/invite/")
    page.set_input_files("[name=roster_file]", {"name": "all.csv", "mimeType": "text/csv", "buffer": b"," * 70_000})
    assert "too long" in page.locator("[name=roster_file]").evaluate("field => field.validationMessage")
    page.fill("[name=roster]", "ben@example.org")
    page.click("[value=check]")
    expect(page.locator(".people")).to_contain_text("ben@example.org")
