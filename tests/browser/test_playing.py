"""Tests of playing in a real browser: by taps, by keyboard, and with scripts off."""

import pytest
from playwright.sync_api import expect

from games.core import links
from games.core.loaded_game import load_game
from games.engine import Buy, Take
from games.engine.gems import excess_over, list_gems
from games.engine.prices import shortfall
from games.models import Game
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, run_due_tasks
from tests.support.scenarios import link_in
from tests.support.taps import play_by_taps, play_game_by_taps

WORDS = {
    "en": {"ask": "Mail me a link", "in": "Sign in", "on": "Go on", "create": "Create the game", "accept": "Accept"},
    "fa": {"ask": "پیوند را برایم بفرست", "in": "ورود", "on": "ادامه", "create": "ساختن بازی", "accept": "می‌پذیرم"},
}
pytestmark = pytest.mark.slow(seconds=60)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_newcomer_signs_in_and_invites_a_friend_who_accepts(new_page, language):
    ada, ben, words = new_page(language=language), new_page(), WORDS[language]
    ada.goto("/new/")
    ada.fill("[name=email]", "Ada@Example.org")
    ada.get_by_role("button", name=words["ask"]).click()
    ada.wait_for_url("**/?sent&next=*")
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
    assert sorted(last_mail(name).kind for name in ("ada", "ben")) == ["start", "turn"]


def test_a_whole_game_is_played_by_taps_on_two_phones_that_never_scroll_or_reload(new_page):
    record, pages = recorded(), [new_page(), new_page()]
    loaded = import_game(record)
    play_game_by_taps(pages, loaded.seats, record["moves"])
    assert moves_of(loaded) == record["moves"]
    for page in pages:
        expect(page.locator(".news")).to_contain_text("wins with")
        assert page.evaluate("neverReloaded && scrollY === 0")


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


@pytest.mark.parametrize(("language", "onward"), [("en", "ArrowRight"), ("fa", "ArrowLeft")])
def test_arrow_keys_move_among_piles_and_cards_and_leave_the_pick_alone(page, language, onward):
    loaded = import_game(played=2, seats=[{"language": language}, {}])
    level_1, level_2 = loaded.state.row(1), loaded.state.row(2)
    page.goto(links.seat(loaded.seats[0]))
    reached = []
    for key in (onward, onward, "Enter", "ArrowUp", onward, "ArrowUp", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
        reached.append(page.evaluate("document.activeElement.id"))
    cards = [f"card-{card}" for card in (level_1[0], level_1[1], level_2[1], level_1[1])]
    assert reached == ["pile-0", "pile-1", "pile-1", *cards, "pile-2"]
    expect(page.locator("#pile-1")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator("#pile-1")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_plan_to_take_tokens_and_then_buy_with_them_is_tapped_together(new_page, scripts):
    record, page = recorded(), new_page(scripts=scripts)
    history = import_game(record, 20).history
    # The first purchase that needs the tokens of its player's move before.
    at = next(
        at
        for at, (take, buy) in enumerate(zip(history.entries, history.entries[2:], strict=False))
        if at and isinstance(take, Take) and isinstance(buy, Buy) and not any(take.returned)
        and buy.card in history.states[at - 1].table
        and shortfall(history.states[at].hands[at % 2], buy.card, history.state.rules)
        and not any(excess_over(take.tokens, history.states[at - 1].bank))
    )  # fmt: skip
    loaded, take, buy = import_game(record, at - 1), history.entries[at], history.entries[at + 2]
    page.goto(links.seat(loaded.seats[at % 2]))
    for buttons in ([f"pile-{gem}" for gem in list_gems(take.tokens)], [f"card-{buy.card}"]):
        for button in (*buttons, "confirm"):
            page.click(f"#{button}")
        expect(page.locator("#drop")).to_be_disabled()
    expect(page.locator("#plan")).to_have_text(f"plan {take} then {buy}")
    for button in ("deck-1", "otherwise", "confirm"):
        page.click(f"#{button}")
    expect(page.locator("#plan")).to_have_text(f"plan {take} then {buy} else reserve deck 1")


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


def test_the_replay_stays_by_the_board_and_its_list_reaches_the_last_of_over_80_moves(page):
    record = recorded(4)
    last = len(record["moves"])
    page.goto(links.game(import_game(record, last).game.pk))
    places = [page.locator(part).bounding_box() for part in ("#felt", "#next")]
    assert places[1]["y"] + places[1]["height"] <= page.viewport_size["height"]
    page.click("#first")
    expect(page.locator("h1")).to_have_text(f"Move 0 of {last}")
    assert [page.locator(part).bounding_box() for part in ("#felt", "#next")] == places
    page.click("#later")
    page.click("#move-85")
    expect(page.locator("h1")).to_have_text(f"Move 85 of {last}")
    expect(page.locator("#felt")).to_be_in_viewport(ratio=1)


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
