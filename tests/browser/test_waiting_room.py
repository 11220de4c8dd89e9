"""Tests hosting a game in a real browser, on the narrowest screen: the form, the live waiting room and its address."""

import pytest
from playwright.sync_api import expect

from games.core import links
from games.models import Game
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.hosting import act, host, join
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in, rated_game
from tests.support.sign_in import session_cookie

pytestmark = pytest.mark.slow(seconds=30)


def sign_in(page, site, player):
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(player), "url": site}])


def press(page, button):
    with page.expect_event("load"):
        page.press(button, "Enter")
    run_due_tasks()


@pytest.mark.parametrize("has_socket", [True, False])
def test_the_room_follows_its_game_keeps_what_is_typed_and_opens_the_table(site, new_page, has_socket):
    game, ada, ben = host("ben", "cleo", open_seats=1), new_page(), new_page()
    sign_in(ada, site, confirmed_player("ada"))
    for page in () if has_socket else (ada, ben):
        page.route_web_socket("**/live/**", lambda socket: socket.close())
    ada.goto(f"/games/{game}/")
    ben.goto(link_in(last_mail("ben"), "/invitation/"))
    ada.fill("#address", "eve@exam")
    ben.fill("#name", "Benedict")
    reply(last_mail("cleo"), "decline")
    for page in (ada, ben):
        expect(page.get_by_text("Free seat", exact=True)).to_have_count(2)
    press(ben, "[value=accept]")
    expect(ada.locator(".guests")).to_contain_text("Benedict")
    expect(ada.locator("#address")).to_have_value("eve@exam")
    expect(ada.locator("#address")).to_be_focused()
    press(ada, "[value=start]")
    for page in (ada, ben):
        expect(page.locator("#felt")).to_be_visible()
    assert ada.url == links.game(game) and "/play/" in ben.url


def test_a_guest_sees_the_game_cancelled_and_a_spectator_sees_it_begin(new_page):
    cancelled, filled, ben, spectator = host("ben"), host(open_seats=1), new_page(), new_page()
    ben.goto(link_in(last_mail("ben"), "/invitation/"))
    spectator.goto(f"/games/{filled}/")
    act(cancelled, "cancel", sure="on")
    join(filled, "cleo")
    expect(ben.get_by_text("The host has cancelled this game.")).to_be_visible()
    expect(spectator.locator("#felt")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_each_step_of_hosting_without_playing_is_accessible_and_has_no_secret_address(site, new_page, language):
    def check(name):
        save_screenshot(page, f"{language}-hosting-{name}")
        assert_accessible(page)
        assert language == "en" or not ENGLISH_PHRASE.findall(page.inner_text("body")), name
        assert "/invitation/" not in page.url and "/play/" not in page.url

    ada, page = confirmed_player("ada", language), new_page(width=320, language=language)
    for name in ("ben", "cleo", "maximiliana-wolfeschlegel"):
        rated_game(confirmed_player(name), ada)
    sign_in(page, site, ada)
    page.goto("/new/")
    page.check("[name=only_hosts]")
    press(page, "main .primary")
    check("refused")
    page.get_by_label("Ben").check()
    page.select_option("[name=open_seats]", "3")
    press(page, "main .primary")
    page.fill("#address", "a.friend.with.a.long.address@analytical-engine.example")
    press(page, "[value=invite]")
    press(page, "[value=invite-rival]")
    reply(last_mail("ben", "invitation"), "accept")
    expect(page.locator("[value=withdraw]")).to_have_count(2)
    check("room")
    press(page, "[value=cancel]")
    check("question")
    assert Game.objects.filter(status="open").exists()
    press(page, "[name=sure]")
    check("cancelled")
    assert last_mail("ben").kind == "cancelled"


def test_the_lobby_alone_is_enough_without_scripts(site, new_page):
    ada, ben = new_page(scripts=False), new_page(scripts=False)
    sign_in(ada, site, confirmed_player("ada"))
    sign_in(ben, site, confirmed_player("ben"))
    ada.goto("/new/")
    ada.get_by_label("List it in the lobby").check()
    press(ada, "main .primary")
    ben.goto("/lobby/")
    press(ben, ".offers button")
    expect(ben.locator("#felt")).to_be_visible()
    assert ben.url == ada.url


def test_a_guest_can_copy_the_link_once_a_seat_is_free(new_page):
    game, ben = host("ben", "cleo"), new_page(permissions=["clipboard-read", "clipboard-write"])
    reply(last_mail("ben"), "accept")
    ben.goto(link_in(last_mail("ben", "invitation"), "/invitation/"))
    reply(last_mail("cleo"), "decline")
    ben.get_by_role("button", name="Copy").click()
    expect(ben.get_by_role("button", name="Copied")).to_be_visible()
    assert ben.evaluate("navigator.clipboard.readText()") == links.game(game)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_mails_of_a_host_who_does_not_play_are_accessible(new_page, language):
    confirmed_player("ada", language)
    game, page = host("ben", "cleo", "dara.with.a.rather.long.address", only_hosts="on"), new_page(width=320)
    for name, word in (("dara.with.a.rather.long.address", "decline"), ("ben", "accept"), ("cleo", "accept")):
        reply(last_mail(name), word)
    act(game, "start")
    for line in ("resign", "confirm resign"):
        reply(last_mail("ben"), line)
    sent = mails("ada")
    for name, mail in (("no", sent[1]), ("start", sent[-2]), ("result", sent[-1])):
        page.set_content(mail.html)
        save_screenshot(page, f"{language}-host-mail-{name}")
        assert_accessible(page)
        assert language == "en" or not ENGLISH_PHRASE.findall(page.inner_text("body")), name
