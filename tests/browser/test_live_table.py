"""Tests of a table page that follows its game: a rival's move, who is there, and the way on to the next game."""

import pytest
from playwright.sync_api import expect

from games.accounts.recovery import revoke_links
from games.core import links
from games.models import Player, Seat
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import link_in
from tests.support.service import eventually
from tests.support.taps import play_by_taps, slow_down

pytestmark = [pytest.mark.slow(seconds=40), pytest.mark.database]
OPENING = "take white blue green"
# Headless Chromium never hides a tab.
HIDE = """() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_TONES_AND_ANIMATIONS = """window.counts = {start: 0, animate: 0};
    for (const [type, name] of [[OscillatorNode, "start"], [Element, "animate"]]) {
        const original = type.prototype[name];
        type.prototype[name] = function (...given) { counts[name]++; return original.apply(this, given); };
    }"""
LEAVING = {
    "closed": lambda page: page.close(),
    "hidden": lambda page: page.evaluate(HIDE),
    "in-replay": lambda page: page.click("#previous"),
}


def open_live(page, seat):
    """Open a seat's table, and wait until its WebSocket has brought the first version."""
    versions = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda version: versions.append(version)))
    page.goto(links.seat(seat))
    eventually(lambda: page.evaluate("true") and versions)


def test_a_hidden_tab_shows_its_turn_in_title_and_icon_without_polling_or_starting_the_clock(page):
    loaded = import_game()
    page.route("**/*?pulse", lambda route: route.abort())
    open_live(page, loaded.seats[1])
    page.evaluate(HIDE)
    reply(last_mail("ada"), OPENING)
    expect(page).to_have_title("Your turn · Ada and Ben · Splendor by mail")
    assert "icon-turn" in page.get_attribute("#icon", "href")
    loaded.game.refresh_from_db()
    assert not loaded.game.seen


def test_a_page_without_a_websocket_follows_by_polling(page):
    loaded = import_game()
    page.route_web_socket("**/live/**", lambda socket: socket.close())
    page.goto(links.game(loaded.game.pk))
    reply(last_mail("ada"), OPENING)
    expect(page.locator("h1")).to_have_text("Ben is to move")


@pytest.mark.parametrize("chosen", [True, False])
def test_a_rivals_move_is_animated_and_sounds_only_by_choice(new_page, chosen):
    loaded, page = import_game(), new_page(reduced_motion="no-preference" if chosen else "reduce")
    page.add_init_script(COUNT_TONES_AND_ANIMATIONS)
    page.goto(links.seat(loaded.seats[1]))
    page.set_checked("#sound", chosen)
    page.reload()
    reply(last_mail("ada"), "reserve 31")
    expect(page.locator("h1")).to_have_text("Your turn")
    assert {name: count > 0 for name, count in page.evaluate("counts").items()} == {"start": chosen, "animate": chosen}


@pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)
def test_a_player_who_touches_the_table_is_shown_there_and_gets_their_mail_when_they_leave(new_page, leave):
    loaded, ada, ben = import_game(), new_page(), new_page()
    open_live(ada, loaded.seats[0])
    open_live(ben, loaded.seats[1])
    assert not Seat.objects.exclude(present_until=None).exists()  # an open page alone is no presence
    ben.click("h1")
    expect(ada.locator(".scores .here")).to_have_count(1)
    play_by_taps(ada, OPENING)
    run_due_tasks()
    expect(ben.locator("h1")).to_have_text("Your turn")
    assert mails("ben", "turn") == []
    leave(ben)
    expect(ada.locator(".scores .here")).to_have_count(0)
    run_due_tasks()
    assert len(mails("ben", "turn")) == 1


def test_an_open_page_whose_link_is_revoked_stops_showing_the_table(page):
    loaded = import_game()
    open_live(page, loaded.seats[1])
    revoke_links(Player.objects.get(email="ben@example.org"))
    expect(page.locator("h1")).to_have_text("This link does not work")


def test_a_player_who_came_by_a_link_signs_in_and_goes_through_their_waiting_games(page):
    games = [import_game() for _ in range(4)]
    page.goto(links.seat(games[0].seats[0]))
    slow_down(page, 100)
    play_by_taps(page, OPENING)
    expect(page.locator("#bar")).to_contain_text("3 more games wait")
    page.press("#bar [name=to]", "Enter")
    expect(page.locator("#answers")).to_contain_text("on its way")
    run_due_tasks()
    page.goto(link_in(last_mail("ada", "sign-in"), "/sign-in/"))
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Go on").click()
    page.wait_for_url(links.game(games[1].game.pk))
    play_by_taps(page, OPENING)
    expect(page.locator("#bar")).to_contain_text("2 more games wait")
    Player.objects.update(goes_to_next_game=True)
    page.press("#next-game", "Enter")
    page.wait_for_url(links.game(games[2].game.pk))
    play_by_taps(page, OPENING)
    page.wait_for_url(links.game(games[3].game.pk, "?played=1"))
    expect(page.locator("#bar")).to_contain_text("Your move was played. This is the next game.")
    play_by_taps(page, OPENING)
    expect(page.locator("h1")).to_have_text("Ben is to move")
    assert [moves_of(loaded) for loaded in games] == [[OPENING]] * 4
