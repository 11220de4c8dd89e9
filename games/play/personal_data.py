"""Declares how vacations are exported, and how an erased player leaves their games."""

from contextlib import suppress
from typing import Any

from games.core.declined import Declined
from games.core.locks import lock_game
from games.core.transactions import atomic_write, giving_way
from games.models import Erasure, FollowUp, Game, Move, Player, Remark, Seat, StandInDelay, Vacation
from games.privacy.registry import PersonalData

from .resignation import resign


def _export(player: Player) -> dict[str, Any]:
    return {
        "vacations": list(player.vacations.order_by("starts").values("starts", "ends", "stand_in")),
        "stand_in_waits_until": StandInDelay.objects.filter(player=player).values_list("due_at", flat=True).first(),
    }


def _erase_words(erasure: Erasure) -> None:
    """Delete the player's chat, names and plans, so that no page or mail shows them from now on."""
    player = erasure.player
    FollowUp.objects.filter(seat__player=player).exclude(kind=FollowUp.Kind.IMPORT).delete()
    Remark.objects.filter(seat__player=player).exclude(kind=Remark.Kind.HINT).delete()
    with_words = player.seats.exclude(name="", plan=[], dropped_plan__isnull=True)
    with_words.update(name="", plan=[], dropped_plan=None)


def _leave_games(erasure: Erasure) -> None:
    for seat in erasure.player.seats.filter(game__status=Game.Status.RUNNING).order_by("game_id"):
        with giving_way(), suppress(Declined), lock_game(seat.game_id) as loaded:  # declined if they have left already
            resign(seat, loaded.game.position, Move.Source.WEB)
    with atomic_write():
        _erase_words(erasure)  # again, since a request or a mail may have been under way at the beginning


DATA = PersonalData(
    export=_export,
    begin_erasure=_erase_words,
    finish_erasure=_leave_games,
    deletes=(Vacation, StandInDelay),
    keeps=(Game, Seat),
)
