"""Lets the threads that handle a move on SQLite run one after another, which is quicker than interleaving them.

Python's sqlite3 gives up the GIL for every column that it reads. If other threads want it, each time costs a context
switch. Nothing relies on this lock for correctness, so a thread that has waited a moment goes ahead without it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

MAX_WAIT_SECONDS = 0.03

_lock = threading.Lock()
_this_thread = threading.local()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put this around a few milliseconds of work. Do not nest it."""
    _this_thread.has_lock = connection.vendor == "sqlite" and _lock.acquire(timeout=MAX_WAIT_SECONDS)
    try:
        yield
    finally:
        let_others_run()


def let_others_run() -> None:
    """End this thread's `uninterrupted` block early, if it is in one. Call this before waiting on another server."""
    if getattr(_this_thread, "has_lock", False):
        _this_thread.has_lock = False
        _lock.release()
