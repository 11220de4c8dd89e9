"""Short searches run in a child process, and no caller can hold up the others."""

import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from django.test import RequestFactory

from games.core import thinking_time
from games.core.thinking_shares import STRANGERS, RecentUse, caused_by
from games.core.thinking_time import Busy, think
from games.models import Player
from games.web.middleware.thinking import ShareThinkingTime


@pytest.fixture(autouse=True)
def use(monkeypatch):
    monkeypatch.setattr(thinking_time, "_use", fresh := RecentUse())
    return fresh


def ask(network, player=None, function=int):
    with caused_by(network):
        return think(function, player=player)


@pytest.fixture
def slow_search(monkeypatch):
    """Return a function that starts a search for a network, which lasts until the test ends. Nothing is counted."""
    freed, placed = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(thinking_time, "_count_search", lambda _shares: placed.release())
    monkeypatch.setattr(thinking_time, "run_in_subprocess", lambda function, timeout: function())
    with ThreadPoolExecutor() as threads:

        def start(network):
            threads.submit(ask, network, function=freed.wait)
            assert placed.acquire(timeout=30), "it was refused"

        yield start
        freed.set()


def test_a_search_runs_in_another_process_and_counts_against_its_caller(db, use):
    assert ask("home", function=os.getpid) != os.getpid()
    ask("home", function=partial(time.sleep, 0.05))
    assert set(use.seconds()) == {"network home", STRANGERS}


def test_a_search_that_fails_is_a_refusal_and_is_logged(db, caplog):
    with pytest.raises(Busy):
        ask("home", function=sys.exit)
    assert "the search 'exit' failed" in caplog.text and ask("home") == 0


def test_a_third_caller_is_refused(slow_search):
    slow_search("first")
    slow_search("second")
    with pytest.raises(Busy, match="busy just now"):
        ask("third")
    assert thinking_time._callers == ["first", "second"]


@pytest.mark.parametrize(("heavy", "refused"), [("network greedy", "greedy"), (STRANGERS, "any"), ("nobody", "")])
def test_heavy_users_and_a_second_mail_leave_the_second_place_to_others(slow_search, use, monkeypatch, heavy, refused):
    use.add([heavy], 1000)
    slow_search(refused)
    monkeypatch.setattr(thinking_time, "_count_search", pytest.fail)
    with pytest.raises(Busy):
        ask(refused)
    with thinking_time._place(["player 1", "network home"], "home"):
        assert len(thinking_time._callers) == 2


def test_a_caller_does_not_wait_for_ever(slow_search, monkeypatch):
    monkeypatch.setattr(thinking_time, "MAX_WAIT_SECONDS", 0.01)
    with pytest.raises(Busy):
        ask("home", function=(freed := threading.Event()).wait)
    freed.set()
    assert not thinking_time._callers


def test_the_limit_holds_for_a_player_and_for_a_network(db, monkeypatch):
    monkeypatch.setattr(thinking_time, "SEARCH_RATE_LIMIT", replace(thinking_time.SEARCH_RATE_LIMIT, limit=1))
    ada, ben = Player.objects.create(), Player.objects.create()
    assert ask("home", ada) == 0
    for network, player in (("home", ben), ("work", ada)):
        with pytest.raises(Busy, match="1 times in ten minutes"):
            ask(network, player)
    assert ask("work", ben) == 0


def test_a_page_that_finds_the_bot_busy_says_so():
    middleware, request = ShareThinkingTime(None), RequestFactory().get("/")
    response = middleware.process_exception(request, Busy("Try later."))
    assert (response.status_code, response["Retry-After"]) == (429, "5") and "Try later." in response.text
    assert middleware.process_exception(request, ValueError()) is None
