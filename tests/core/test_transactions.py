"""On SQLite, a long run of transactions lets other processes write, and only a lease is committed without a flush."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.db import DatabaseError, connection

from games.core import transactions
from games.core.transactions import atomic_write, giving_way, unflushed_write


@pytest.mark.django_db(transaction=True)
def test_a_run_pauses_for_about_as_long_as_it_wrote_but_never_inside_a_transaction(monkeypatch):
    pauses, time = [], SimpleNamespace(now=0.0)
    time.monotonic, time.sleep = lambda: time.now, pauses.append
    monkeypatch.setattr(transactions, "time", time)
    monkeypatch.setattr(transactions, "_turn", SimpleNamespace())

    def run():
        for _ in range(6):
            with giving_way(), atomic_write():
                time.now += 0.02

    with atomic_write():
        run()
    assert not pauses
    run()
    assert pauses == ([pytest.approx(0.06)] * 2 if connection.vendor == "sqlite" else [])


def flushes_commits():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL flushes every commit")
@pytest.mark.django_db(transaction=True)
def test_commits_are_flushed_again_after_an_unflushed_write_however_it_ends():
    def refuse_to_flush(execute, sql, *rest):
        if sql.endswith("=2"):
            raise DatabaseError
        return execute(sql, *rest)

    connection.cursor().execute("PRAGMA synchronous=FULL")
    with unflushed_write():
        assert not flushes_commits()
    assert flushes_commits()
    with suppress(DatabaseError), unflushed_write():
        raise DatabaseError
    assert flushes_commits()
    with atomic_write(), unflushed_write():
        assert flushes_commits()
    with pytest.raises(DatabaseError), connection.execute_wrapper(refuse_to_flush), unflushed_write():
        pass
    assert connection.connection is None
