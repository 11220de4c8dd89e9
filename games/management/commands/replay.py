"""`splendor replay`: runs game records through the engine and prints each result as JSON."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from games.management.base import OfflineCommand, numbered_records
from games.records.json_stream import BadRecord
from games.records.replay import history_of, replay_summary


class Command(OfflineCommand):
    help = "Play each record through the rules, with no database, and print one result a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="one JSON record, or one a line; - for standard input")

    def handle(self, file: str, **_: Any) -> None:
        broken = False
        for _number, record in numbered_records(file):
            try:
                result = replay_summary(history_of(record))
            except BadRecord as error:
                result, broken = {"error": {"move": error.move, "reason": error.reason}}, True
            self.print_line(json.dumps(result))
        if broken:
            sys.exit(1)
