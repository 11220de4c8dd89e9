"""Transactions that write."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

# SQLite has one writer, and makes the others sleep and try again. Threads that queue here lose no time.
_SQLITE_WRITER = threading.RLock()


@contextmanager
def atomic_write() -> Iterator[None]:
    """Use it in place of `transaction.atomic()`."""
    with _SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield
