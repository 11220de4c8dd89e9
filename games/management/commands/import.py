from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.core import links
from games.core.transactions import atomic_write
from games.management.base import DatabaseCommand, numbered_records, with_progress
from games.records import importer
from games.records.json_stream import BadRecord


class Command(DatabaseCommand):
    help = "Store each record, all or none, and print one game URL a line. Unfinished games go on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="one JSON record, or one a line; - for standard input")

    def handle(self, file: str, **_: Any) -> None:
        checked = []  # all of them first, so that a slow pipe never holds the database
        for number, record in with_progress(numbered_records(file), "checking"):
            try:
                checked.append(importer.validate(record))
            except BadRecord as problem:
                raise CommandError(problem.in_record(number)) from None
        if not checked:
            raise CommandError("the file holds no record")
        with atomic_write():
            games = [importer.store(record) for record in with_progress(checked, "storing")]
        for game in games:
            self.say(links.game(game))
