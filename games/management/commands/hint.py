"""`splendor hint`: prints the move that a bot would make at the end of each game record."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from games.bots import LEVELS, choose
from games.management.base import OfflineCommand, numbered_records
from games.records.json_stream import BadRecord
from games.records.replay import history_of


class Command(OfflineCommand):
    help = "Print a bot's move for each record's last position, one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="one JSON record, or one a line; - for standard input")
        parser.add_argument("--level", type=str.lower, choices=LEVELS, default="medium", help="default: medium")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same move")

    def handle(self, file: str, level: str, seed: int, **_: Any) -> None:
        broken = False
        for _number, record in numbered_records(file):
            try:
                self.print_line(_hint(record, level, seed))
            except BadRecord as error:  # still print one line, since a program may be waiting for it
                self.print_line(json.dumps({"error": {"move": error.move, "reason": error.reason}}))
                broken = True
        if broken:
            sys.exit(1)


def _hint(record: dict[str, Any], level: str, seed: int) -> str:
    history = history_of(record)
    if history.state.over:
        raise BadRecord("the game is over, so nobody has a move")
    return str(choose(history.view(history.state.mover), level, seed))
