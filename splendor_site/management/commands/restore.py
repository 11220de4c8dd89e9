"""`splendor restore`: loads a backup into an empty site."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.db import OperationalError

from games.core.migrate import migrate_database
from games.management.base import OfflineCommand, open_input, with_progress
from games.ops.backup import BadBackup
from games.ops.restore import restore
from splendor_site import environment


class Command(OfflineCommand):
    help = "Fill an empty site, on SQLite or PostgreSQL, from a backup: all of it or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", help="or - for standard input")

    def handle(self, path: str, **_: Any) -> None:
        if settings.DATA_FOLDER_ERROR:
            raise ImproperlyConfigured(settings.DATA_FOLDER_ERROR)
        try:
            with open_input(path) as file:
                rows = restore(file, self._store_keys, with_progress)
            migrate_database()
        except (BadBackup, OperationalError) as error:
            raise CommandError(f"nothing was restored: {' '.join(str(error).split())}") from None
        except OSError as error:
            raise CommandError(f"cannot read {path}: {error.strerror}") from None
        self.print_line(
            f"{rows:,} rows are restored, and the secret key is in {settings.DATA_FOLDER}. Start the service."
        )

    def _store_keys(self, keys: list[str]) -> None:
        """Store the backup's secret keys. If SPLENDOR_SECRET_KEY is set, it stays in use and they count as old keys."""
        configured_key = environment.text("SPLENDOR_SECRET_KEY")
        if configured_key and not {*keys} <= {configured_key, *environment.names("SPLENDOR_OLD_SECRET_KEYS")}:
            self.stderr.write(
                f"SPLENDOR_SECRET_KEY is not the backup's. For mailed links to work on other machines too, "
                f"give them the keys in {settings.DATA_FOLDER / environment.OLD_KEYS_FILE} as SPLENDOR_OLD_SECRET_KEYS."
            )
        environment.store_keys(settings.DATA_FOLDER, keys[0], keys if configured_key else keys[1:])
