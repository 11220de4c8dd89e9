"""Applies database migrations, under a lock so that several processes can start at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_ADVISORY_LOCK_ID = 0x53504C44


def migrate_database() -> None:
    """Apply any pending migrations. Raises ImproperlyConfigured, or the database's own error."""
    if settings.DATA_FOLDER_ERROR:
        raise ImproperlyConfigured(settings.DATA_FOLDER_ERROR)
    if connection.in_atomic_block:
        return
    with migration_lock():
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
            raise ImproperlyConfigured("the database was written by a newer release; install that one")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def site_exists() -> bool:
    """Return whether the database has this site's tables, without creating an SQLite file."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return "games_game" in connection.introspection.table_names()


@contextmanager
def migration_lock() -> Iterator[None]:
    """Hold a lock that keeps other processes from migrating. Creates the SQLite file if it is missing."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK_ID])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK_ID])
        return
    database = Path(connection.settings_dict["NAME"])
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not database.exists():
        database.touch(mode=0o600)  # it holds every secret, and SQLite gives its journals the same mode
    # A second, empty SQLite database serves as a file lock: it is portable, and is released if the process dies.
    with closing(sqlite3.connect(database.with_suffix(".lock"), timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
