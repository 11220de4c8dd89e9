"""Tests of a small phone on a slow network: nothing moves under a finger, and no work in progress is lost."""

import pytest
from playwright.sync_api import expect

from games.core import links
from games.core.loaded_game import load_game
from games.models import Remark
from tests.support.accessibility import assert_accessible, save_screenshot
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.taps import centre, settle, slow_down, tap

pytestmark = pytest.mark.slow(seconds=60)
OPENING = "take white blue green"
PLACES = """() => JSON.stringify([scrollY,
    [...document.querySelectorAll("#felt .level > *, .pile, #hand, #confirm")].map(
    element => element.getBoundingClientRect())])"""
AFTER_A_DOUBLE_TAP_MS = 500
TAP_AGAIN_WHEN_ANSWERED = """async ([first, second]) => {
    document.querySelector(first).click();
    while (document.querySelector("[aria-busy]")) await new Promise(resolve => setTimeout(resolve, 5));
    const tap = new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1});
    return document.querySelector(second).dispatchEvent(tap) ? "sent" : "ignored";
}"""


@pytest.fixture
def open_table(new_page):
    def open_(seat, scripts=True, **options):
        page = new_page(scripts=scripts, has_touch=True, **options)
        page.goto(links.seat(seat))
        slow_down(page)
        return page

    return open_


def touch(page, *buttons):
    """Touch where the buttons are now, one straight after the other."""
    for place in [centre(page, button) for button in buttons]:
        page.touchscreen.tap(*place)


def lose_the_answer(page):
    """Let the next form arrive, but not its answer."""

    def pass_on(route):
        if route.request.method != "POST" or lost:
            return route.fallback()
        lost.append(route.fetch())
        return route.abort()

    lost = []
    page.route("**/play/**", pass_on)


def picked(page):
    return page.locator("#pick [name=move]")


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("players", [2, 4])
def test_board_bank_hand_and_confirm_fit_the_screen_and_no_pick_moves_them(new_page, language, players):
    names = [{"name": f"Bartholomew Featherstonehaugh {n}", "language": language} for n in range(players)]
    loaded, page = import_game(recorded(players), 20 * players, seats=names), new_page()
    page.goto(links.seat(loaded.mover))
    for part in ("#status", "#felt", "#confirm"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    before = page.evaluate(PLACES)
    for button in page.eval_on_selector_all("#felt button", "all => all.map(button => button.id)"):
        tap(page, button)
        assert page.evaluate(PLACES) == before, button
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    overflowing = "all => all.filter(card => card.scrollHeight > card.clientHeight + 1).length"
    assert page.eval_on_selector_all(".level .card", overflowing) == 0


def test_three_quick_taps_take_three_tokens_and_confirm_waits_for_all_of_them(open_table):
    loaded = import_game()
    page = open_table(loaded.seats[0])
    touch(page, "pile-0", "pile-1", "pile-2", "confirm")
    expect(picked(page)).to_have_value(OPENING)
    touch(page, "card-31", "confirm")  # Confirm still held the tokens
    expect(picked(page)).to_have_value("reserve 31")
    settle(page)
    assert moves_of(loaded) == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_tap_picks_a_card_once_and_confirms_once(open_table, scripts):
    loaded = import_game()
    page = open_table(loaded.seats[0], scripts)
    page.mouse.dblclick(*centre(page, "card-31"), delay=40)
    expect(picked(page)).to_have_value("reserve 31")
    assert moves_of(loaded) == []
    page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS)  # without scripts, a new page's forms ignore taps at first
    page.mouse.dblclick(*centre(page, "confirm"), delay=40)
    expect(page.locator("h1")).to_have_text("Ben is to move")
    expect(page.locator("#refusal")).to_have_count(0)
    assert moves_of(loaded) == ["reserve 31"]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_tap_on_undo_says_that_the_move_was_taken_back(open_table, scripts):
    loaded = import_game()
    reply(last_mail("ada"), OPENING)
    page = open_table(loaded.seats[0], scripts)
    undo = page.get_by_role("button", name="Undo")
    undo.scroll_into_view_if_needed()
    box = undo.bounding_box()
    page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS)
    page.mouse.dblclick(box["x"] + 10, box["y"] + 10, delay=100)
    expect(page.locator("#answers")).to_contain_text("The move was taken back.")
    expect(page.locator("#answers dialog")).to_be_in_viewport()
    assert moves_of(loaded) == [OPENING, "undo to 0"]


def test_the_second_tap_of_a_double_tap_does_nothing_even_if_the_first_has_been_answered(new_page):
    loaded, page = import_game(played=4, seats=[{}, {"bot": "easy"}], hints=True), new_page()
    page.goto(links.seat(loaded.seats[0]))
    for first, second in (("[value=undo]", "[value=undo]"), ("[value=hint]", "#confirm")):
        assert page.evaluate(TAP_AGAIN_WHEN_ANSWERED, [first, second]) == "ignored"
    assert moves_of(loaded)[4:] == ["undo to 2"]


def test_a_plan_that_is_sent_again_after_a_lost_answer_is_not_doubled(new_page):
    loaded, page = import_game(), new_page()
    page.goto(links.seat(loaded.seats[1]))
    tap(page, "deck-1")
    lose_the_answer(page)
    page.press("#confirm", "Enter")
    expect(page.locator("#commands")).to_contain_text("Your plan is set")
    page.press("#confirm", "Enter")
    expect(page.locator("#plan")).to_have_text("plan reserve deck 1")


@pytest.mark.parametrize(("width", "height", "font_size"), [(667, 331, 16), (375, 640, 32)])
def test_the_table_fits_a_phone_on_its_side_and_one_with_large_text(new_page, width, height, font_size):
    loaded, page = import_game(recorded(4), 80), new_page(width=width, height=height)
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    page.goto(links.seat(loaded.mover))
    save_screenshot(page, f"en-page-table-{width}-{font_size}")
    for part in ("#felt", "#pile-5", "#confirm"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_half_written_chat_survives_confirm_a_rivals_move_and_a_reload(open_table):
    loaded = import_game()
    page = open_table(loaded.seats[0])
    page.fill("#say", "half a thou")
    page.click("#card-31")
    page.click("#confirm")
    expect(page.locator("h1")).to_have_text("Ben is to move")
    page.focus("#say")
    place = page.locator("#say").bounding_box()
    page.request.post(links.seat(loaded.seats[1]), form={"move": "reserve deck 1", "position": 1})
    expect(page.locator("h1")).to_have_text("Your turn")
    expect(page.locator("#say")).to_be_focused()
    assert page.locator("#say").bounding_box() == pytest.approx(place, abs=1)
    page.reload()
    expect(page.locator("#say")).to_have_value("half a thou")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pick_survives_sending_chat_and_a_refused_command(open_table, scripts):
    page = open_table(import_game().seats[0], scripts)
    page.click("#pile-0")
    expect(picked(page)).to_have_value("take white")
    page.fill("#say", "Hello")
    page.press("#say", "Enter")
    expect(page.locator(".talk")).to_contain_text("Hello")
    expect(page.locator("#say")).to_have_value("")
    page.fill("#typed", "buy 99")
    page.press("#typed", "Enter")
    expect(page.locator("#refusal")).to_be_in_viewport()
    expect(page.locator("#typed")).to_have_value("buy 99")
    expect(picked(page)).to_have_value("take white")


def test_a_pick_and_the_resign_question_survive_a_rivals_move_and_a_stale_refusal_goes(open_table):
    loaded = import_game()
    page = open_table(loaded.seats[1])
    touch(page, "pile-3", "pile-3")
    expect(page.locator("#confirm")).to_be_enabled()
    page.click("#resign summary")
    page.fill("#typed", "take red red")
    page.press("#typed", "Enter")
    expect(page.locator("#refusal")).to_be_visible()
    reply(last_mail("ada"), "reserve 31")
    expect(page.locator("h1")).to_have_text("Your turn")
    expect(page.locator("#refusal")).to_have_count(0)
    expect(page.locator("#confirm")).to_have_attribute("value", "take red red")
    page.wait_for_timeout(AFTER_A_DOUBLE_TAP_MS)
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.locator("h1")).to_have_text("The game is over")
    assert moves_of(loaded) == ["reserve 31", "resign seat 1"]


def test_a_tap_aimed_at_plan_it_does_not_confirm_a_move_on_a_table_that_has_just_changed(new_page):
    loaded, page = import_game(), new_page()
    page.goto(links.seat(loaded.seats[1]))
    tap(page, "deck-1")
    page.evaluate("""() => void (window.tapped = new Promise(resolve => document.addEventListener("table:shown", ({detail}) =>
        detail.moved && resolve(!byId("confirm").dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1}))))))""")  # noqa: E501
    reply(last_mail("ada"), "reserve 31")
    assert page.evaluate("tapped")
    settle(page)
    assert moves_of(loaded) == ["reserve 31"]


def test_taps_chat_and_a_confirmed_move_survive_a_network_cut(new_page):
    loaded, page = import_game(), new_page(has_touch=True)
    page.goto(links.seat(loaded.seats[0]))
    page.context.set_offline(True)
    touch(page, "pile-0", "pile-1", "pile-2")
    expect(page.locator("#offline")).to_be_visible()
    page.fill("#say", "Are you there?")
    page.press("#say", "Enter")
    expect(page.locator("#unsent")).to_be_visible()
    page.context.set_offline(False)
    expect(picked(page)).to_have_value(OPENING)
    expect(page.locator("#offline")).to_be_hidden()
    lose_the_answer(page)
    page.press("#say", "Enter")
    expect(page.locator(".talk")).to_contain_text("Are you there?")
    page.press("#say", "Enter")
    expect(page.locator("#say")).to_have_value("")
    expect(page.locator("#unsent")).to_be_hidden()
    lose_the_answer(page)
    page.press("#confirm", "Enter")
    expect(page.locator("h1")).to_have_text("Ben is to move")
    expect(page.locator("#unsent")).to_be_hidden()
    assert moves_of(loaded) == [OPENING]
    assert Remark.objects.count() == 1


@pytest.mark.parametrize("language", ["en", "fa"])
def test_new_chat_and_an_undo_request_show_where_the_player_is_looking_and_move_nothing(new_page, language):
    loaded, page = import_game(seats=[{}, {"language": language}]), new_page()
    reply(last_mail("ada"), "reserve 31")
    page.goto(links.seat(loaded.seats[1]))
    before = page.evaluate(PLACES)
    reply(last_mail("ada"), "undo\n\nsay <b>Oops</b>")
    request = page.locator("#notices .warning")
    expect(page.locator("#notices .chat")).to_contain_text("<b>Oops</b>")
    expect(request).to_be_in_viewport(ratio=1)
    assert page.evaluate(PLACES) == before
    assert_accessible(page)
    save_screenshot(page, f"{language}-page-notices")
    page.locator("#past").scroll_into_view_if_needed()
    expect(request).to_be_in_viewport(ratio=1)
    request.locator("form[method=dialog] button").click()
    page.wait_for_function("() => sessionStorage.length")
    page.reload()
    expect(request).to_be_hidden()
    page.click("#commands [value=agree]")
    expect(request).to_have_count(0)
    assert load_game(loaded.game.pk).game.mover == 0
