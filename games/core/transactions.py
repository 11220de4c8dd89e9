"""The transaction that every write to the database uses."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

# SQLite allows one writer, and makes the others sleep and retry. Threads that wait on this lock wake at once instead.
_SQLITE_WRITER = threading.RLock()


@contextmanager
def atomic_write() -> Iterator[None]:
    """Open a transaction as `transaction.atomic()` does, but on SQLite let one thread in at a time."""
    with _SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
