"""Declares how a player's tournaments are exported. Leaving their clubs takes an erased player out of them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from games.core.transactions import atomic_write
from games.models import Entrant, Erasure, LogEntry, Player
from games.privacy.registry import PersonalData

from .loaded import load_tournament
from .results import scored
from .standings import standings


def _export(player: Player) -> dict[str, Any]:
    acts = LogEntry.objects.filter(by__player=player).order_by("pk")
    return {
        "tournaments": _tournaments(player),
        "acts_as_organiser": list(acts.values("tournament", "kind", "reason", "at")),
    }


def _tournaments(player: Player) -> Iterator[dict[str, Any]]:
    for entrant in list(Entrant.objects.filter(member__player=player).order_by("pk")):
        loaded = load_tournament(entrant.tournament_id)
        tournament = loaded.tournament
        row = next((row for row in standings(loaded) if row.entrant == entrant.pk), None)
        results = [
            {"round": pairing.round.number, "game": pairing.game_id, "place": own.place, "points": own.points}
            for pairing in loaded.pairings
            if entrant.pk in pairing.entrants
            for own in scored(pairing, tournament.table)
            if own.entrant == entrant.pk
        ]
        about = tournament.log.filter(details__entrant=entrant.pk).order_by("pk")
        yield {
            "id": tournament.pk,
            "name": tournament.name,
            "season": tournament.season,
            "state": entrant.state,
            "place": row and row.place,
            "points": row and row.points,
            "results": results,
            "log": list(about.values("kind", "reason", "at")),
        }


def _erase_reasons(erasure: Erasure) -> None:
    """Clear the reasons that they wrote, and all those of their own tournaments, since any may name them."""
    theirs = Entrant.objects.filter(member__player=erasure.player).values("tournament")
    entries = LogEntry.objects.filter(Q(by__player=erasure.player) | Q(tournament__in=theirs))
    with atomic_write():
        entries.exclude(reason="").update(reason="")


DATA = PersonalData(export=_export, finish_erasure=_erase_reasons)
