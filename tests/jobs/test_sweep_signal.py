"""A command that stores work starts a sweep at once."""

import os
import threading

import pytest
from django.core.management import call_command

from games.core import sweep_signal
from splendor_site.server.periodic import PeriodicTask


@pytest.mark.django_db(transaction=True)
def test_a_new_game_from_the_command_line_wakes_a_sweep_that_would_wait_an_hour(settings):
    os.utime(settings.DATA_FOLDER, (0, 0))
    sweeps = threading.Semaphore(0)
    task = PeriodicTask("sweep", sweeps.release, interval_seconds=3600, signal=sweep_signal.read)
    task.start()
    try:
        assert sweeps.acquire(timeout=30) and not sweeps.acquire(timeout=0.2)
        call_command("newgame", "ada@example.org", "ben@example.org")
        assert sweeps.acquire(timeout=30)
    finally:
        task.stop()
