"""Runs a short search for a page or a command that waits for it, within limits for each visitor and overall.

Each process has one child for these, and lets only two threads wait for it, so the other pages are always served.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

from games.models import Player
from games.text import _

from .child_process import run_in_subprocess
from .declined import Declined
from .rate_limits import RateLimit
from .thinking_shares import STRANGERS, RecentUse, causing_network, shares_of
from .transactions import release_connection

log = logging.getLogger(__name__)
Result = TypeVar("Result")

SEARCH_RATE_LIMIT = RateLimit("short searches", 200, timedelta(minutes=10))
MAX_WAIT_SECONDS = 10.0
MAX_CALLERS = 2  # of the four view threads
# Past this much recent use, a caller is served only while the child is idle, and so leaves the second place to others.
HEAVY_USE_SECONDS = 15.0
HEAVY_USE_SECONDS_OF_STRANGERS = 45.0
_SEARCH_TIMEOUT_SECONDS = 180.0  # the first search may have to compile itself, and goes on when its caller has left

_searches: SimpleQueue[tuple[Future[Any], list[str], Callable[..., Any], tuple[object, ...]]] = SimpleQueue()
_use = RecentUse()
_lock = threading.Lock()
_callers: list[str] = []  # the network of each; blank for a mail


class Busy(Declined):
    """Raised in place of a search's result. Asking again later may work."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="busy")


def think(function: Callable[..., Result], *args: object, player: Player | None) -> Result:
    """Return `function(*args)`, worked out in a child process, or raise Busy. Call this outside any transaction.

    The function should need under a second. It must raise nothing, and be in a module that does not need Django.
    `player` is who asks, if that is known; a web request's network is known already.
    """
    network = causing_network()
    shares = shares_of({player.pk: player.confirmed} if player else {}, network)
    with _place(shares, network):
        _count_search(shares)
        release_connection()
        future: Future[Result] = Future()
        _searches.put((future, shares, function, args))
        if not wait([future], MAX_WAIT_SECONDS).done or future.exception():
            future.cancel()
            raise _busy()
        return future.result()


def _busy() -> Busy:
    return Busy(_("The bot is busy just now. Try again in a few seconds."))


@contextmanager
def _place(shares: list[str], network: str) -> Iterator[None]:
    """Hold one of the few places for callers. Mail gets only one of them, since two threads read all mail."""
    with _lock:
        is_second_mail = not network and network in _callers
        if len(_callers) >= MAX_CALLERS or is_second_mail or (_callers and _is_heavy_user(shares)):
            raise _busy()
        _callers.append(network)
        _start_thread()
    try:
        yield
    finally:
        with _lock:
            _callers.remove(network)


def _is_heavy_user(shares: list[str]) -> bool:
    used = _use.seconds()
    return any(
        used.get(share, 0) > (HEAVY_USE_SECONDS_OF_STRANGERS if share == STRANGERS else HEAVY_USE_SECONDS)
        for share in shares
    )


def _count_search(shares: list[str]) -> None:
    limit, own = SEARCH_RATE_LIMIT, [share for share in shares if share != STRANGERS]
    if any(map(limit.is_reached, own)) or not all(limit.consume_each(own)):
        raise Busy(_("You can ask the bot {most} times in ten minutes. Try again later.", most=limit.limit))


@cache
def _start_thread() -> None:
    threading.Thread(target=_search_forever, name="short searches", daemon=True).start()


def _search_forever() -> None:
    while True:
        future, shares, function, args = _searches.get()
        if future.set_running_or_notify_cancel():
            try:
                with _use.counting(shares):
                    result = run_in_subprocess(function, *args, timeout=_SEARCH_TIMEOUT_SECONDS)
            except Exception as error:
                log.exception("the search %r failed", getattr(function, "__name__", "?"))
                future.set_exception(error)
            else:
                future.set_result(result)
