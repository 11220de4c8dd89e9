"""Tests of playing in a real browser: by taps, by keyboard, and with scripts off."""

import pytest
from playwright.sync_api import expect

from games.core import links
from games.core.loaded_game import load_game
from games.engine import Buy, Pass, Reserve, ReserveDeck, Take, parse
from games.engine.gems import list_gems
from games.models import Game
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, reply, run_due_tasks
from tests.support.scenarios import link_in

WORDS = {
    "en": {"ask": "Mail me a link", "in": "Sign in", "on": "Go on", "create": "Create the game", "accept": "Accept"},
    "fa": {"ask": "پیوند را برایم بفرست", "in": "ورود", "on": "ادامه", "create": "ساختن بازی", "accept": "می‌پذیرم"},
}
# Scrolls to a button and returns its centre, unless it is disabled or covered. It also sets `window.updated` to a
# promise that resolves when the page's script next replaces a part of the page.
PREPARE_TAP = """id => {
    const button = document.getElementById(id);
    button.scrollIntoView({block: "center"});
    const box = button.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    if (button.disabled || !button.contains(document.elementFromPoint(x, y))) throw new Error(`cannot tap #${id}`);
    window.updated = new Promise((resolve, reject) => {
        new MutationObserver(() => resolve()).observe(document.body, {childList: true, subtree: true});
        setTimeout(() => reject(new Error(`tapping #${id} changed nothing`)), 30000);
    });
    window.updated.catch(() => {});  // so that it is no page error if nobody waits for it
    return [x, y];
}"""
pytestmark = pytest.mark.slow(seconds=60)


def click(page, button):
    """Click the button with this id. `page.click` waits for several frames, which adds up over a whole game."""
    page.mouse.click(*page.evaluate(PREPARE_TAP, button))


def tap(page, button):
    """Click a button that chooses part of a move, and wait until the page shows the server's answer."""
    with page.expect_response(lambda response: "move=" in response.url):
        click(page, button)
    page.evaluate("window.updated")


def play_by_taps(page, text):
    move = parse(text)
    match move:
        case Take():
            for gem in list_gems(move.tokens):
                tap(page, f"pile-{gem}")
        case Buy() | Reserve():
            tap(page, f"card-{move.card}")
            if not page.evaluate("document.getElementById('confirm').value").startswith(text.split()[0]):
                tap(page, "instead")
        case ReserveDeck():
            tap(page, f"deck-{move.level}")
    for gem in () if isinstance(move, Buy | Pass) else list_gems(move.returned):
        tap(page, f"return-{gem}")
    if move.noble:
        tap(page, f"noble-{move.noble}")
    with page.expect_navigation():
        click(page, "confirm")


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_newcomer_signs_in_and_invites_a_friend_who_accepts(new_page, language):
    ada, ben, words = new_page(language=language), new_page(), WORDS[language]
    ada.goto("/new/")
    ada.fill("[name=email]", "Ada@Example.org")
    ada.get_by_role("button", name=words["ask"]).click()
    ada.wait_for_url("**/?sent")
    run_due_tasks()
    ada.goto(link_in(last_mail("ada"), "/sign-in/"))
    ada.get_by_role("button", name=words["in"]).click()
    ada.fill("[name=name]", "Countess")
    ada.get_by_role("button", name=words["on"]).click()
    ada.fill("[name=friends]", "ben@example.org")
    ada.get_by_role("button", name=words["create"]).click()
    ada.wait_for_url("**/games/*/")
    run_due_tasks()
    assert "Countess" in last_mail("ben", "invitation").subject
    ben.goto(link_in(last_mail("ben"), "/invitation/"))
    ben.get_by_role("button", name=words["accept"], exact=True).click()
    ben.wait_for_url("**/play/*/")
    run_due_tasks()
    assert Game.objects.get().running
    assert last_mail("ada").kind == "turn"


def test_a_whole_game_is_played_by_taps_on_a_phone(page):
    record = recorded()
    loaded = import_game(record)
    for number, move in enumerate(record["moves"]):
        page.goto(links.seat(loaded.seats[number % 2]))
        play_by_taps(page, move)
    assert moves_of(loaded) == record["moves"]
    expect(page.locator("h1")).to_contain_text("wins with")


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_move_is_played_by_keyboard_alone(page, language):
    loaded = import_game(seats=[{"language": language}, {}])
    page.goto(links.seat(loaded.seats[0]))
    for button in ("pile-0", "pile-1", "pile-2", "confirm"):
        for _ in range(60):
            if page.evaluate("document.activeElement.id") == button:
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        if button != "confirm":
            expect(page.locator(f"#{button}")).to_have_attribute("aria-pressed", "true")
            expect(page.locator("#voice")).not_to_be_empty()
    expect(page.locator("h1")).to_contain_text("Ben")
    assert moves_of(loaded) == ["take white blue green"]


def test_taps_and_typing_work_with_scripts_off(new_page):
    loaded, page = import_game(), new_page(scripts=False)
    page.goto(links.seat(loaded.seats[0]))
    for button in ("card-31", "confirm"):
        page.click(f"#{button}")
    page.goto(links.seat(loaded.seats[1]))
    page.fill("#typed", "take 2 rubies")
    page.press("#typed", "Enter")
    expect(page.locator("h1")).to_have_text("Ada is to move")
    assert moves_of(loaded) == ["reserve 31", "take red red"]


def test_the_table_follows_a_rivals_move_and_keeps_what_is_being_typed(page):
    loaded = import_game()
    page.goto(links.seat(loaded.seats[1]))
    page.fill("#say", "half a thou")
    reply(last_mail("ada"), "reserve 31")
    expect(page.locator("h1")).to_have_text("Your turn")
    expect(page.locator("#say")).to_have_value("half a thou")


def test_chat_leaves_a_half_chosen_move_standing(page):
    page.goto(links.seat(import_game().seats[0]))
    tap(page, "pile-0")
    reply(last_mail("ben"), "say Hurry up")
    expect(page.locator(".talk")).to_contain_text("Hurry up")
    expect(page.locator("#pile-0")).to_have_attribute("aria-pressed", "true")


def test_a_replay_is_stepped_through_by_button_key_and_slider(page):
    record = recorded()
    loaded, last = import_game(record, len(record["moves"])), len(record["moves"])
    page.goto(links.game(loaded.game.pk))
    for step, position in (
        (lambda: page.click("#first"), 0),
        (lambda: page.click("#next"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.fill("#slider", "20"), 20),
    ):
        step()
        expect(page.locator("h1")).to_have_text(f"Move {position} of {last}")
        assert page.url.endswith(f"/at/{position}/")


def test_a_visitor_plays_a_bot_from_the_front_page(page):
    page.goto("/")
    page.get_by_role("button", name="Easy").click()
    page.wait_for_url("**/play/*/")
    play_by_taps(page, "take white blue green")
    run_due_tasks()
    expect(page.locator("h1")).to_have_text("Your turn")
    assert load_game(Game.objects.get().pk).sources == ("web", "bot")


def test_the_table_weighs_under_150_kb_without_its_fonts_and_needs_no_other_host(page, site):
    loaded, responses = import_game(recorded(4), 80), []
    page.on("response", lambda response: responses.append(response))
    page.goto(links.seat(loaded.mover), wait_until="networkidle")
    assert all(response.url.startswith(site) and response.ok for response in responses)
    assert sum(len(response.body()) for response in responses if ".woff2" not in response.url) < 150_000
