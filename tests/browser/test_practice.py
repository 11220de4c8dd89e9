"""The practice pages on the narrowest screen: each is accessible and translated, and takes a move by taps."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.practice import finished_game, script_search, store_review
from tests.support.taps import play_by_taps, tap

pytestmark = pytest.mark.slow(seconds=15)


@pytest.fixture
def base(site, monkeypatch):
    script_search(monkeypatch)
    loaded = finished_game()
    store_review(loaded)
    return f"/games/{loaded.game.pk}/"


def check_page(page, name, language):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    save_screenshot(page, f"{language}-page-{name}")
    assert_accessible(page)
    if language == "fa":
        assert not ENGLISH_PHRASE.findall(page.inner_text("body")), name


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_visitor_tries_a_move_sees_the_answer_and_analyses_it(new_page, base, language):
    page = new_page(width=320, language=language)
    page.goto(f"{base}retry/1/")
    play_by_taps(page, "take red red")
    expect(page.locator("#verdict.error")).to_be_visible()
    check_page(page, "retry", language)
    page.press("#verdict a", "Enter")
    expect(page.locator(".marked")).to_have_count(1)
    check_page(page, "retry-answer", language)
    page.press("#verdict a[href*=analyse]", "Enter")
    page.press("#opinion button.primary", "Enter")
    expect(page.locator("#other-moves")).to_be_visible()
    check_page(page, "analysis", language)


def test_a_line_of_ones_own_outlasts_a_dropped_pick_and_grows_with_scripts_off(new_page, base):
    page, line = new_page(), f"{base}analyse/0/?line=reserve+17"
    page.goto(line)
    tap(page, "deck-1")
    tap(page, "drop")
    assert "line=reserve+17" in page.url
    plain = new_page(scripts=False)
    plain.goto(line)
    plain.click("#deck-1")
    plain.click("#confirm")
    plain.wait_for_url(f"**{line},reserve+deck+1")
    expect(plain.locator("h2#line-title + ol li")).to_have_count(2)
