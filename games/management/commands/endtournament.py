"""`splendor endtournament`: ends a tournament on the operator's word, for one that has no organiser."""

import re
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.management.base import DatabaseCommand
from games.models import Tournament
from games.tournaments.operator_acts import end_for_operator


class Command(DatabaseCommand):
    help = "End a tournament where it stands, or a league in its current season. Its players are told."
    requires_existing_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tournament", metavar="TOURNAMENT", help="its URL or its ID")

    def handle(self, tournament: str, **_: Any) -> None:
        found = re.fullmatch(r"(?:.*/tournaments/)?([A-Za-z0-9]+)(?:[/?#].*)?", tournament.strip())
        if not found or not Tournament.objects.filter(pk=found[1]).exists():
            raise CommandError(f"there is no tournament {tournament!r}. `splendor admin` lists them all")
        self.print_line(end_for_operator(found[1]) or "It is over already.")
