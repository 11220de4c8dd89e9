"""Backs the test database up and goes back to that backup, inside the test's process."""

import io

from django.core.management import call_command

from games.core import eras, loaded_game
from games.ops import startup
from games.ops.backup import back_up
from games.ops.restore import restore
from games.tournaments import loaded

from .in_process import run_due_tasks


def quietly(items, description, total):
    return items


def make_backup():
    file = io.BytesIO()
    back_up(file, ["key"], quietly)
    return file.getvalue()


def empty_database():
    call_command("flush", interactive=False, inhibit_post_migrate=True)  # it resets the ids too
    loaded_game._history_cache.clear()
    loaded._cached_rows.cache_clear()
    eras.current_era.cache_clear()


def go_back_to(backup):
    """Restore into an empty database, and start as a new process would."""
    empty_database()
    restore(io.BytesIO(backup), lambda keys: None, quietly)
    startup.prepare_site()
    run_due_tasks()
