"""Base classes for the management commands, with their file input and progress bars."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games.core import sweep_signal
from games.core.migrate import site_exists
from games.core.signing_key import KeyLost
from games.ops import startup
from games.records.json_stream import BadRecord, read_records

Item = TypeVar("Item")


class OfflineCommand(BaseCommand):
    """A command that needs no database. Django's standard options are hidden from its help."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def print_line(self, line: str) -> None:
        """Print a line and flush it, so that a program reading from a pipe gets it at once."""
        self.stdout.write(line)
        self.stdout.flush()


class DatabaseCommand(OfflineCommand):
    """A command that creates or migrates the database first, and reports a database error in one line."""

    requires_existing_site = False  # if True, a wrong SPLENDOR_DATA or DATABASE_URL fails, and creates no new site
    only_reads = False  # if True, it signs and writes nothing, so it works without the secret key and on a full disk

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.only_reads:
                startup.read_despite_full_disk()
            if self.requires_existing_site and not site_exists():
                database_name = settings.DATABASES["default"]["NAME"]
                raise CommandError(
                    f"there is no site in {database_name}. Set SPLENDOR_DATA or DATABASE_URL as the service has it"
                )
            self.prepare_database()
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"the database cannot be used: {' '.join(str(error).split())}") from None
        finally:
            if not self.only_reads:
                sweep_signal.send()

    def prepare_database(self) -> None:
        try:
            if self.only_reads:
                startup.prepare_to_read()
            else:
                startup.prepare_site()
        except KeyLost as error:
            raise CommandError(str(error)) from None


def numbered_records(path: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each game record of a FILE argument with its number, from 1. Raises CommandError if reading fails."""
    number = 0
    try:
        with open_input(path) as file:
            for number, record in enumerate(read_records(file), 1):
                yield number, record
    except BadRecord as error:
        raise CommandError(error.in_record(number + 1)) from None
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None


def with_progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """Iterate over `items`, showing a progress bar on standard error once the work has taken two seconds."""
    from tqdm import tqdm  # imported late, since a server shows no bar

    return tqdm(items, description, total, leave=False, delay=2, mininterval=0.2 if sys.stderr.isatty() else 10)


@contextmanager
def open_input(path: str) -> Iterator[BinaryIO]:
    """Open a FILE argument for reading, where "-" means standard input."""
    if path == "-":
        yield sys.stdin.buffer
    else:
        with Path(path).open("rb") as file:
            yield file
