"""Tests of the pages of the puzzles in a real browser. With SCREENSHOTS=folder, a picture of each is saved there."""

import pytest
from playwright.sync_api import expect

from games.models import Player
from games.puzzles import links
from games.puzzles.attempts import Verdict
from tests.browser.test_every_page import check_page, open_page
from tests.support.in_process import last_mail, run_due_tasks
from tests.support.puzzles import included, move_judged
from tests.support.scenarios import link_in
from tests.support.sign_in import session_cookie
from tests.support.taps import play_by_taps

pytestmark = pytest.mark.slow(seconds=20)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_visitor_solves_a_puzzle_by_taps_and_asks_for_the_daily_one(site, new_page, language):
    page, puzzle = new_page(width=320, language=language), next(each for each in included() if each.turns == 2)
    open_page(page, "puzzle", f"/puzzles/{puzzle.id}/")
    page.fill("#typed", str(move_judged(puzzle, Verdict.WRONG)))
    page.press("#typed", "Enter")
    expect(page.locator("#verdict.error")).to_be_in_viewport()
    check_page(page, "puzzle-missed", language)
    for move in puzzle.line[::2]:
        with page.expect_navigation(url=lambda url, before=page.url: "at=" in url and url != before):
            play_by_taps(page, str(move))
        expect(page.locator("#verdict.success")).to_be_in_viewport()
    expect(page.locator("#verdict a")).to_be_visible()
    check_page(page, "puzzle-solved", language)
    open_page(page, "puzzles", "/puzzles/")
    page.click("[name=give_up]")
    page.wait_for_selector("[rel=next]")
    check_page(page, "puzzle-solution", language)

    open_page(page, "daily-puzzle", "/puzzles/daily/")
    check_page(page, "daily-puzzle", language)
    page.fill("[name=email]", "ada@example.org")
    page.press("[name=email]", "Enter")
    page.wait_for_url("**/?sent")
    run_due_tasks()
    open_page(page, "puzzle-confirm", link_in(last_mail("ada"), "/puzzles/"))
    check_page(page, "puzzle-confirm", language)
    page.click("main button.primary")
    page.wait_for_selector("main [role=status]")
    ada = Player.objects.get()
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(ada), "url": site}])
    for name, address in (("own-daily-puzzle", "/puzzles/daily/"), ("stop-puzzles", links.stop(ada))):
        open_page(page, name, address)
        check_page(page, name, language)
