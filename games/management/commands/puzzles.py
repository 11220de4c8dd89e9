"""`splendor puzzles`: prints game records whose last position is a puzzle."""

import json
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management.base import CommandError

from games.bots.puzzles import puzzles
from games.management.base import OfflineCommand

MAX_COUNT = 100_000


class Command(OfflineCommand):
    help = "Print puzzles: two-player records whose mover can force a win, with `turns`, `solution` and `grade`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=10, metavar="N", help="default: 10")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same puzzles")

    def handle(self, count: int, seed: int, **_: Any) -> None:
        if not 1 <= count <= MAX_COUNT:
            raise CommandError(f"--count must be from 1 to {MAX_COUNT:,}")
        for puzzle in islice(puzzles(seed), count):
            self.print_line(json.dumps(puzzle.to_record()))
