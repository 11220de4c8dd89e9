"""Fixtures that any test may use, and the hooks that order the tests and choose those to repeat on PostgreSQL."""

import os
from contextlib import contextmanager

import pytest
import time_machine
from django.core.management.commands import flush
from django.db import connection
from hypothesis import settings

from tests.support import quick_review, service

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

_MAX_WORKERS = 6
# pytest-django blocks the database for a test that has none of these fixtures and no `django_db` mark.
_DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}
# These test pages, wording and reading. Repeating them on PostgreSQL costs minutes, and adds little.
_SQLITE_ONLY_FOLDERS = {"browser", "commands", "compose", "parse", "text"}


def pytest_xdist_auto_num_workers():
    """Make `-n auto` start two workers for each core, because the slowest tests mostly wait for other processes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(2 * cores, _MAX_WORKERS)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Add the `database` mark before `-m` selects tests. Then, in a parallel run, put the slowest files first."""
    for item in items:
        if _depends_on_database_url(item):
            item.add_marker("database")
    result = yield
    if hasattr(config, "workerinput"):
        items.sort(key=_expected_seconds, reverse=True)
    return result


def _depends_on_database_url(item):
    """Return whether the test uses Django's test database, or is in a file that imports Service.

    A test in one of _SQLITE_ONLY_FOLDERS counts only if it carries the mark itself.
    """
    if item.path.parent.name in _SQLITE_ONLY_FOLDERS or item.get_closest_marker("sqlite_only"):
        return False
    if item.get_closest_marker("django_db") or _DATABASE_FIXTURES.intersection(item.fixturenames):
        return True
    imports_service = any(value is service.Service for value in vars(item.module).values())
    return imports_service and not item.get_closest_marker("own_database")


def _expected_seconds(item):
    mark = item.get_closest_marker("slow")
    return mark.kwargs["seconds"] if mark else 0


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Make a test fail if it starts a Service on DATABASE_URL although `make test-postgres` would miss it."""
    service.may_use_database_url = any(map(item.get_closest_marker, ("database", "sqlite_only")))


@contextmanager
def _without_append_only_trigger():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT sql FROM sqlite_master WHERE name = 'move_no_delete'")
            [restore] = cursor.fetchone()
            cursor.execute("DROP TRIGGER move_no_delete")
        else:
            restore = "ALTER TABLE games_move ENABLE TRIGGER move_no_truncate"
            cursor.execute("ALTER TABLE games_move DISABLE TRIGGER move_no_truncate")
        try:
            yield
        finally:
            cursor.execute(restore)


@pytest.fixture(scope="session", autouse=True)
def allow_flushing_moves():
    """Let Django empty the table of moves between tests, which a database trigger otherwise forbids."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", _without_append_only_trigger()(flush.Command.handle))
        yield


@pytest.fixture(autouse=True)
def _no_renewal_in_a_transaction(request, monkeypatch):
    """The thread that renews leases cannot write during a test's own transaction, and would hold it up for 30 s."""
    mark = request.node.get_closest_marker("django_db")
    if "transactional_db" not in request.fixturenames and not (mark and mark.kwargs.get("transaction")):
        monkeypatch.setattr("games.core.leases._MIN_RENEWAL_AGE_SECONDS", float("inf"))


@pytest.fixture
def clock():
    """Freeze time at noon UTC on Monday 4 January 2027, and return the Clock that moves it."""
    from tests.support.clock import MONDAY_NOON, Clock

    with time_machine.travel(MONDAY_NOON, tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def first_era_afterwards(transactional_db):
    """Undo what a restore leaves behind: skipped ids, and the era that the process remembers."""
    from tests.support.restoring import empty_database

    yield
    empty_database()


@pytest.fixture
def quick_reviews(monkeypatch):
    """Make the review of a finished game take a fraction of its usual time."""
    monkeypatch.setattr("games.jobs.reviews.review", quick_review.review)
