"""The lesson on the narrowest screen: one tap a turn, with the board holding still."""

import pytest
from playwright.sync_api import expect

from games.bots.lesson.script import STEPS
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_suggested_move_is_always_on_the_first_screen_and_leads_to_a_win(new_page, language):
    page = new_page(width=320, language=language)

    def check(name):
        save_screenshot(page, f"{language}-page-{name}")
        assert_accessible(page)
        assert language == "en" or not ENGLISH_PHRASE.findall(page.inner_text("body"))

    page.goto("/learn/")
    check("learn")
    page.click("main button.primary")
    page.wait_for_selector("#lesson")
    check("lesson")
    board = page.locator("#felt").bounding_box()
    for _step in range(STEPS):
        position = page.get_attribute("#status", "data-position")
        expect(page.locator("#suggested button")).to_be_in_viewport(ratio=1)
        expect(page.locator("#felt .marked").first).to_be_visible()
        assert page.locator("#felt").bounding_box() == pytest.approx(board, abs=1)
        page.press("#suggested button", "Enter")
        expect(page.locator("#status")).not_to_have_attribute("data-position", position)
    expect(page.locator("#suggested button")).to_have_attribute("value", "rematch")
    check("lesson-over")
