"""Declares that an erased player leaves every game that has not begun, and that their games lose their titles."""

from django.db.models import Q

from games.core.transactions import atomic_write, giving_way
from games.models import Cancellation, Erasure, Game, Invitation
from games.privacy.registry import PersonalData

from .joining import leave_open_games


def _begin_erasure(erasure: Erasure) -> None:
    player = erasure.player
    leave_open_games(player)
    theirs = Q(game__in=player.seats.filter(accepted=False).values("game")) | Q(address=player.email)
    Cancellation.objects.filter(theirs).update(address="")


def _erase_titles(erasure: Erasure) -> None:
    """Clear the title of each game of theirs, and of its rematches. They may have written it, or it may name them.

    A tournament's game keeps its title, which is the tournament's name.
    """
    seats = erasure.player.seats.filter(accepted=True)
    theirs = Game.objects.filter(Q(host=erasure.player) | Q(pk__in=seats.values("game_id"))).exclude(title="")
    for game_id in list(theirs.filter(pairing=None).values_list("pk", flat=True)):
        with giving_way(), atomic_write():  # a game before its rematch, which is the order of locks
            game = Game.objects.filter(pk=game_id)
            while game.exclude(title="").update(title=""):
                game = Game.objects.filter(pk=game.get().rematch_id)


DATA = PersonalData(begin_erasure=_begin_erasure, finish_erasure=_erase_titles, keeps=(Invitation,))
