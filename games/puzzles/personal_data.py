"""Declares how a player's daily puzzles are exported and erased."""

from typing import Any

from django.utils import timezone

from games.models import MailedPuzzle, Player, PuzzleSubscription
from games.privacy.registry import PersonalData

from .streaks import streak_of


def _export(player: Player) -> dict[str, Any]:
    streak = streak_of(player, timezone.now())
    return {
        "daily_puzzle": {
            "since": PuzzleSubscription.objects.filter(player=player).values_list("since", flat=True).first(),
            "streak": streak.current,
            "best_streak": streak.best,
            "puzzles": list(
                player.mailed_puzzles.order_by("day").values("day", "puzzle", "outcome", "move", "answered_at")
            ),
        }
    }


DATA = PersonalData(export=_export, deletes=(PuzzleSubscription, MailedPuzzle))
