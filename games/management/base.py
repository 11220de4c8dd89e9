"""What the commands share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from games.core.migrate import migrate_database, site_exists
from games.records.json_stream import BadRecord, read_records

Item = TypeVar("Item")


class OfflineCommand(BaseCommand):
    """It needs no database."""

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

    def say(self, line: str) -> None:
        """Print a line at once, for whoever reads our pipe."""
        self.stdout.write(line)
        self.stdout.flush()


class DatabaseCommand(OfflineCommand):
    """It runs on a database that is there and up to date."""

    needs_a_site = False  # True: a wrong SPLENDOR_DATA or DATABASE_URL must not pass for an empty site

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_a_site and not site_exists():
                place = settings.DATABASES["default"]["NAME"]
                raise CommandError(
                    f"there is no site in {place}. Set SPLENDOR_DATA or DATABASE_URL as the service has it"
                )
            migrate_database()
            return super().execute(*args, **options)
        except DatabaseError as problem:
            raise CommandError(f"the database cannot be used: {' '.join(str(problem).split())}") from None


def numbered_records(path: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The records of a FILE argument, counted from 1. A file that cannot be read on ends the command."""
    number = 0
    try:
        with opened(path) as file:
            for number, record in enumerate(read_records(file), 1):
                yield number, record
    except BadRecord as problem:
        raise CommandError(problem.in_record(number + 1)) from None
    except OSError as problem:
        raise CommandError(f"cannot read {path}: {problem.strerror}") from None


def with_progress(items: Iterable[Item], doing: str, total: int | None = None) -> Iterable[Item]:
    """A bar on standard error, once the work has taken two seconds."""
    return tqdm(items, doing, total, leave=False, delay=2, mininterval=0.2 if sys.stderr.isatty() else 10)


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    if path == "-":
        yield sys.stdin.buffer
    else:
        with Path(path).open("rb") as file:
            yield file
