"""Settings for the database: SQLite in the data folder, or PostgreSQL if DATABASE_URL is set."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from splendor_site import environment


def _database() -> dict[str, Any]:
    url = environment.text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": environment.data_folder() / "splendor.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # synchronous=FULL: a mail must be on disk before we accept it with SMTP's 250.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=FAST",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres://, or be left out for SQLite")
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:  # its message may quote the password
        raise ImproperlyConfigured("DATABASE_URL cannot be read. In a password, write / as %2F and # as %23.") from None
    pool = {"min_size": 1, "max_size": environment.number("SPLENDOR_DATABASE_POOL", 20, least=4), "timeout": 10}
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": pool}
    database["CONN_HEALTH_CHECKS"] = True
    return database


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
