"""Tests of Cities and Trading Posts in a real browser, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from games.core import links
from games.engine import Buy
from tests.support.cases import history_of, lines_of, recorded
from tests.support.in_process import import_game, moves_of
from tests.support.taps import play_by_taps, play_game_by_taps, settle, tap

pytestmark = pytest.mark.slow(seconds=90)
OVERFLOWING = """all => all.filter(
    each => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1).length"""
# Both taps get the same time, however slow the machine is.
TAP_THEN_CHOOSE_AGAIN = """async id => {
    Object.defineProperty(Event.prototype, "timeStamp", {value: performance.now()});
    document.getElementById(id).click();
    while (!document.getElementById("afresh")) await new Promise(resolve => setTimeout(resolve, 5));
    document.getElementById("afresh").click();
}"""


def with_every_extra_token():
    """Return a two-player game with the tokens of posts 1 and 2, and a return after a purchase."""
    return next(
        game
        for game in lines_of("expansions/games")
        if (game["players"], game["rules"]) == (2, "house+posts")
        and any(re.match("buy .* take .* return", move) for move in game["moves"])
    )


def before_an_extra_token(record):
    """Import the game up to its first purchase that needs an extra token, and return it with that purchase."""
    entries = history_of(record).entries
    at = next(
        at for at, move in enumerate(entries) if isinstance(move, Buy) and any(move.taken) and not any(move.returned)
    )
    return import_game(record, at), entries[at]


@pytest.mark.parametrize("module", ["cities", "posts"])
def test_a_whole_game_is_played_by_taps_on_two_phones_that_never_scroll_or_reload(new_page, module):
    record = recorded(2, "house+cities") if module == "cities" else with_every_extra_token()
    loaded, pages = import_game(record), [new_page(), new_page()]
    play_game_by_taps(pages, loaded.seats, record["moves"])
    assert moves_of(loaded) == record["moves"]
    for page in pages:
        expect(page.locator(".news")).to_contain_text("wins with")
        expect(page.locator(".lack.met, .post.open").first).to_be_in_viewport()
        assert page.evaluate("neverReloaded && scrollY === 0")


@pytest.mark.parametrize(("rules", "language"), [("house+cities", "fa"), ("classic+posts", "en")])
def test_four_players_and_a_module_fit_the_narrowest_screen(new_page, rules, language):
    names = [{"name": f"Bartholomew Featherstonehaugh {n}", "language": language} for n in range(4)]
    loaded, page = import_game(recorded(4, rules), 90, seats=names), new_page(width=320)
    page.goto(links.seat(loaded.mover))
    for part in ("#status", "#felt", "#confirm"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.eval_on_selector_all("#felt, .city, .post, .post-foot, .level .card", OVERFLOWING) == 0
    assert page.locator(".level .card").first.bounding_box()["height"] >= 54


def test_the_extra_token_is_chosen_with_scripts_off_and_by_keyboard(new_page):
    loaded, buy = before_an_extra_token(with_every_extra_token())
    page = new_page(scripts=False)
    page.goto(links.seat(loaded.mover))
    page.press(f"#card-{buy.card}", "Enter")
    expect(page.locator("#summary")).to_contain_text("Tap an extra token")
    expect(page.locator("#confirm")).to_be_disabled()
    page.press(f"#extra-{buy.taken.index(1)}", "Enter")
    expect(page.locator("#confirm")).to_be_enabled()
    page.press("#confirm", "Enter")
    expect(page.locator("h1")).to_contain_text("is to move")
    assert moves_of(loaded)[-1] == str(buy)


def test_a_double_tap_on_an_offered_token_does_not_press_the_button_that_takes_its_place(page):
    loaded, buy = before_an_extra_token(with_every_extra_token())
    page.goto(links.seat(loaded.mover))
    tap(page, f"card-{buy.card}")
    page.evaluate(TAP_THEN_CHOOSE_AGAIN, f"extra-{buy.taken.index(1)}")
    settle(page)
    expect(page.locator("#confirm")).to_have_attribute("value", str(buy))


@pytest.mark.parametrize(
    ("rules", "piece", "told"), [("house+cities", ".city", "asks for"), ("house+posts", ".post", "after each purchase")]
)
def test_a_tap_on_a_city_or_post_explains_it_with_scripts_off(new_page, rules, piece, told):
    page = new_page(scripts=False, width=320)
    page.goto(links.seat(import_game(recorded(2, rules)).mover))
    page.locator(piece).first.click()
    note = page.locator(".piece-note:visible")
    expect(note).to_be_in_viewport(ratio=1)
    expect(note).to_contain_text(re.compile(f"{told}.*You lack"))
    note.get_by_label("Close").click()
    expect(note).to_have_count(0)


def test_a_long_latest_move_is_shown_from_its_start_on_a_short_screen(page):
    loaded, buy = before_an_extra_token(with_every_extra_token())
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(links.seat(loaded.mover))
    play_by_taps(page, str(buy))
    news, move = (page.locator(part).bounding_box() for part in (".news", ".news li"))
    assert move["height"] > news["height"] and move["y"] >= news["y"]


def test_the_guide_sheet_of_each_module_prints_on_one_page(page):
    for rules in ("house+cities", "classic+posts"):
        page.goto(f"/rules/?rules={rules}")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
