from contextlib import contextmanager

import pytest
import time_machine
from django.core.management.commands import flush
from django.db import connection
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@contextmanager
def _without_triggers():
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
def histories_can_be_emptied_between_tests():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", _without_triggers()(flush.Command.handle))
        yield


@pytest.fixture
def clock():
    """Time stands at noon UTC on Monday 4 January 2027 until the test moves it."""
    from tests.support.clock import MONDAY_NOON, Clock

    with time_machine.travel(MONDAY_NOON, tick=False) as traveller:
        yield Clock(traveller)
