"""A thread that is slow, or waits on another server, holds the other threads of a move up only for a moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from games.core import uninterrupted as module
from games.core.transactions import release_connection
from games.core.uninterrupted import uninterrupted

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="on PostgreSQL, threads should overlap")


def test_a_thread_goes_ahead_of_one_that_is_slow_and_leaves_it_the_lock():
    def run():
        with uninterrupted():
            return "done"

    with ThreadPoolExecutor() as threads, uninterrupted():
        assert threads.submit(run).result(timeout=10) == "done"
        assert module._lock.locked()
    assert not module._lock.locked()


def test_the_lock_is_free_while_a_server_is_awaited_and_after_an_error():
    with uninterrupted():
        release_connection()
        assert not module._lock.locked()
    with suppress(ValueError), uninterrupted():
        raise ValueError
    assert not module._lock.locked()
