"""The transaction that every write to the database uses."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction

from .uninterrupted import let_others_run

# These mean that the database is failing, not the work. Let them propagate, so that the work is tried again later.
DATABASE_OUTAGE = (OperationalError, InterfaceError)

# SQLite allows one writer, and makes the others sleep and retry. Threads that wait on this lock wake at once instead.
_SQLITE_WRITER = threading.RLock()

_TURN_SECONDS = 0.05
_MAX_PAUSE_SECONDS = 0.12  # a waiting SQLite connection retries at least every 0.1 s
_turn = threading.local()


@contextmanager
def atomic_write() -> Iterator[None]:
    """Open a transaction as `transaction.atomic()` does, but on SQLite let one thread in at a time."""
    with _SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def unflushed_write() -> Iterator[None]:
    """Put this around a single statement that a power cut may undo. On SQLite it does not wait for the disk.

    The change survives a killed process, and reaches the disk with the next change that any connection flushes.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with atomic_write():
            yield
        return
    with _SQLITE_WRITER:
        [usual] = _pragma("synchronous")
        try:
            _pragma("synchronous=NORMAL")  # unlike OFF, this cannot corrupt the database
            yield
        finally:
            _pragma(f"synchronous={usual}")


def _pragma(text: str) -> Any:
    try:
        with connection.cursor() as cursor:
            return cursor.execute(f"PRAGMA {text}").fetchone()
    except BaseException:
        connection.close()  # so that no connection is left with the wrong setting
        raise


@contextmanager
def giving_way() -> Iterator[None]:
    """Put this around each transaction of a long run. On SQLite it pauses now and then, for as long as they took.

    SQLite keeps no queue of writers, so transactions back to back would keep other processes out like one long one.
    """
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        _turn.seconds = getattr(_turn, "seconds", 0) + time.monotonic() - began
        if _turn.seconds >= _TURN_SECONDS:
            time.sleep(min(_turn.seconds, _MAX_PAUSE_SECONDS))
            _turn.seconds = 0


def release_connection() -> None:
    """Return this thread's PostgreSQL connection to the pool. Call this before waiting on a server that may hang."""
    let_others_run()
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
