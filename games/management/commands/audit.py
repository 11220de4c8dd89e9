"""`splendor audit`: checks the stored games, standings and ratings against the move histories."""

from typing import Any

from django.core.management.base import CommandError

from games.management.base import DatabaseCommand, with_progress
from games.models import Game, Tournament
from games.ops.audit import audit_game, audit_site
from games.ops.tournament_audit import audit_tournament


class Command(DatabaseCommand):
    help = "Replay every game, and compare it with whatever is stored beside its history. It changes nothing."
    requires_existing_site = only_reads = True

    def handle(self, **_: Any) -> None:
        games, faults = list(Game.objects.exclude(started_at=None).values_list("pk", flat=True)), 0
        for game in with_progress(games, "replaying"):
            for fault in audit_game(game):
                self.print_line(f"game {game}: {fault}")
                faults += 1
        for tournament in list(Tournament.objects.values_list("pk", flat=True)):
            for fault in audit_tournament(tournament):
                self.print_line(f"tournament {tournament}: {fault}")
                faults += 1
        for fault in audit_site():
            self.print_line(fault)
            faults += 1
        if faults:
            raise CommandError(f"games replayed: {len(games)}; faults: {faults}")
        self.print_line(f"games replayed: {len(games)}; no faults")
