"""Tests of the table and of a rematch by link in WebKit, since most phones that are not Chromium run it."""

import time

import pytest

from games.core import links
from games.core.loaded_game import load_game
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.service import eventually
from tests.support.webkit import running_webkit

pytestmark = pytest.mark.slow(seconds=20)
OPENING = "take white blue green"
PLACES = """JSON.stringify([scrollY, [...document.querySelectorAll("#felt .level > *, .pile, #hand, #confirm")].map(
    element => element.getBoundingClientRect())])"""
AFTER_A_DOUBLE_TAP_SECONDS = 0.5


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with running_webkit(tmp_path_factory.mktemp("home")) as browser:
        browser.resize(375, 553)
        yield browser


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_table_fits_holds_still_plays_and_follows_a_rival(site, webkit, language):
    loaded = import_game(seats=[{"language": language}, {}])
    webkit.open(links.seat(loaded.seats[0]))
    before = webkit.evaluate(PLACES)
    assert webkit.evaluate("byId('confirm').getBoundingClientRect().bottom <= innerHeight")
    assert webkit.evaluate("document.querySelector('.level .card').offsetHeight") > 60
    webkit.evaluate("byId('say').value = 'half a thou'")
    webkit.click("#pile-0", "#pile-1", "#pile-2")
    webkit.wait_for(f"byId('confirm').value === '{OPENING}' && !document.querySelector('[aria-busy]')")
    assert webkit.evaluate(PLACES) == before
    webkit.save_screenshot(f"{language}-webkit-table")
    webkit.click("#confirm", "#confirm")
    webkit.wait_for("table().position === '1'")
    run_due_tasks()
    eventually(lambda: load_game(loaded.game.pk).seats[0].present_until, "presence over the WebSocket")
    reply(last_mail("ben", "turn"), "reserve 31")
    webkit.wait_for("'myTurn' in table()")
    assert webkit.evaluate("byId('say').value") == "half a thou"
    assert moves_of(loaded) == [OPENING, "reserve 31"] and len(mails("ada", "turn")) == 1
    webkit.open("about:blank")


def test_a_rematch_that_is_asked_for_by_link_is_played_by_link(site, webkit):
    record = recorded()
    old = import_game(record, len(record["moves"]))
    webkit.open(links.seat(old.seats[1]))
    webkit.click("#bar [value=rematch]")
    webkit.wait_for("byId('bar').textContent.includes('It starts when the others have accepted')")
    run_due_tasks()
    reply(last_mail("ada", "invitation"), "accept")
    webkit.wait_for("byId('bar').textContent.includes('Go to the rematch')")
    webkit.save_screenshot("en-webkit-rematch")
    time.sleep(AFTER_A_DOUBLE_TAP_SECONDS)
    webkit.click("#bar a:not(.primary)")
    new = load_game(load_game(old.game.pk).game.rematch_id)
    webkit.wait_for(f"document.readyState === 'complete' && table().game === '{new.game.pk}'")
    webkit.click("#deck-1")
    webkit.wait_for("byId('confirm').value === 'reserve deck 1' && !document.querySelector('[aria-busy]')")
    webkit.click("#confirm")
    webkit.wait_for("table().position === '1'")
    assert moves_of(new) == ["reserve deck 1"]
    webkit.open("about:blank")
