"""Applies database migrations, under a lock so that several processes can start at once."""

import gc
import pkgutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection, connections

_ADVISORY_LOCK_ID = 0x53504C45  # older releases took 0x53504C44, which a connection pooler may still hold
_LOCK_TIMEOUT_SECONDS = 600
_LOCK_RETRY_SECONDS = 0.2


def migrate_database() -> None:
    """Apply any pending migrations. Raises ImproperlyConfigured, or the database's own error."""
    if settings.DATA_FOLDER_ERROR:
        raise ImproperlyConfigured(settings.DATA_FOLDER_ERROR)
    if connection.in_atomic_block:
        return
    with migration_lock():
        if needs_migration():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            _return_freed_memory()


def _return_freed_memory() -> None:
    """Migrating leaves some 10 MB free, which glibc would keep for as long as a server runs."""
    import ctypes

    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def needs_migration() -> bool:
    """Return whether any migration is pending. It writes nothing. Raises ImproperlyConfigured."""
    applied, known = _applied_migrations(), _known_migrations()
    if applied - known:
        raise ImproperlyConfigured("the database was written by a newer release; install that one")
    return applied != known


def _applied_migrations() -> set[tuple[str, str]]:
    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def _known_migrations() -> set[tuple[str, str]]:
    """List them by their files' names. Django's loader would import them all, and a server would keep that memory."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def site_exists() -> bool:
    """Return whether the database has this site's tables, without creating an SQLite file."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return "games_game" in connection.introspection.table_names()


@contextmanager
def migration_lock() -> Iterator[None]:
    """Hold a lock that keeps other processes from migrating. Creates the SQLite file if it is missing."""
    if connection.vendor == "postgresql":
        with _advisory_lock():
            yield
        return
    database = Path(connection.settings_dict["NAME"])
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not database.exists():
        database.touch(mode=0o600)  # it holds every secret, and SQLite gives its journals the same mode
    # A second, empty SQLite database serves as a file lock: it is portable, and is released if the process dies.
    with closing(sqlite3.connect(database.with_suffix(".lock"), timeout=_LOCK_TIMEOUT_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Hold the lock in a transaction of a second connection.

    A pooler such as PgBouncer gives each transaction any server connection, so a session's lock would be left behind
    on one. Waiters poll, because blocked ones could occupy the whole pool and stall the process that migrates.
    """
    deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
    with closing(connections.create_connection("default")) as holder:
        holder.set_autocommit(False)
        try:
            with holder.cursor() as cursor:
                while True:
                    cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK_ID])
                    if cursor.fetchall()[0][0]:
                        break
                    holder.rollback()
                    if time.monotonic() > deadline:
                        raise OperationalError("another process has been migrating or restoring it for 10 minutes")
                    time.sleep(_LOCK_RETRY_SECONDS)
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
        finally:
            holder.rollback()
