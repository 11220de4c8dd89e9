from typing import Any

from django.core.management.base import CommandError

from games.management.base import DatabaseCommand, with_progress
from games.models import Game
from games.ops.audit import faults_of_game, faults_of_site


class Command(DatabaseCommand):
    help = "Replay every game, and compare it with whatever is stored beside its history. It changes nothing."
    needs_a_site = True

    def handle(self, **_: Any) -> None:
        games, faults = list(Game.objects.exclude(started_at=None).values_list("pk", flat=True)), 0
        for game in with_progress(games, "replaying"):
            for fault in faults_of_game(game):
                self.say(f"game {game}: {fault}")
                faults += 1
        for fault in faults_of_site():
            self.say(fault)
            faults += 1
        if faults:
            raise CommandError(f"games replayed: {len(games)}; faults: {faults}")
        self.say(f"games replayed: {len(games)}; no faults")
