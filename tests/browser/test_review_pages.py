"""Tests that a review, its lines and the mail with a turning point are accessible and translated, on a small phone."""

from datetime import timedelta

import pytest

from games.core import links
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.in_process import last_mail, run_due_tasks
from tests.support.reviewed_games import throw_game
from tests.support.scenarios import NAMES


@pytest.mark.usefixtures("quick_reviews")
@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_player_goes_from_the_result_mail_through_the_better_line(new_page, settings, monkeypatch, language):
    settings.REVIEW_AT_END = True
    monkeypatch.setattr("games.notices.awaiting_review._INTERVAL", timedelta())
    loaded = throw_game([{"name": name, "language": language} for name in NAMES[language][:2]])
    run_due_tasks()
    page = new_page(width=320, language=language)

    def check(name):
        save_screenshot(page, f"{language}-{name}")
        assert_accessible(page)
        assert language == "en" or not ENGLISH_PHRASE.findall(page.inner_text("body")), name

    page.set_content(last_mail("ben", "result").html)
    check("mail-turning-point")
    page.goto(links.seat(loaded.seats[1], "review/"))
    blunder = page.locator(f"#seat-1 #move-{loaded.game.position + 1}")
    blunder.locator("summary").click()
    check("page-own-review")
    blunder.locator("details a").first.click()
    check("page-better-line")
    page.locator(".line-steps a").nth(2).click()
    page.wait_for_url("**/better/1/#status")
    assert page.locator(".seat .badge.primary").count() == 1  # the line ends with the win
