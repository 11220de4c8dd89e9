"""Declares how a player's rating is exported. Erasure keeps it, because their rivals' ratings follow from it."""

from typing import Any

from games.models import Player, Rating, RatingChange
from games.privacy.registry import PersonalData


def _export(player: Player) -> dict[str, Any]:
    changes = RatingChange.objects.filter(player=player).order_by("at")
    return {
        "rating": Rating.objects.filter(player=player).values("value", "mu", "sigma", "games", "wins").first(),
        "rating_changes": list(changes.values("game", "before", "after", "at")),
    }


DATA = PersonalData(export=_export, keeps=(Rating, RatingChange))
