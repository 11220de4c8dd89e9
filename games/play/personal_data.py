"""Declares how vacations are exported, and how an erased player leaves their games."""

from contextlib import suppress
from typing import Any

from games.core.declined import Declined
from games.core.locks import lock_game
from games.models import Game, Move, Player, Remark, Seat, StandInDelay, Vacation
from games.privacy.registry import PersonalData

from .resignation import resign


def _export(player: Player) -> dict[str, Any]:
    return {
        "vacations": list(player.vacations.order_by("starts").values("starts", "ends", "stand_in")),
        "stand_in_waits_until": StandInDelay.objects.filter(player=player).values_list("due_at", flat=True).first(),
    }


def _erase(player: Player) -> None:
    for seat in player.seats.filter(game__status=Game.Status.RUNNING).order_by("game_id"):
        with suppress(Declined), lock_game(seat.game_id) as loaded:  # declined if they have left already
            resign(seat, loaded.game.position, Move.Source.WEB)
    Remark.objects.filter(seat__player=player).exclude(kind=Remark.Kind.HINT).delete()
    player.seats.update(name="", plan=[])


DATA = PersonalData(export=_export, erase=_erase, deletes=(Vacation, StandInDelay), keeps=(Game, Seat))
