"""Erasing an account. Its row stays, empty, so that every game stays whole for the others."""

from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.db import models

from games.accounts.preferences import lock
from games.core.declined import Declined
from games.core.loaded_game import lock_game
from games.core.transactions import atomic_write
from games.lobby.joining import leave_open_games
from games.mail.privacy.erasure import Traces, wipe_mail
from games.models import Game, Move, Player, Rating, RatingChange, Remark, Seat
from games.play.resignation import resign

# Every other table that points at a player loses its rows, including tables yet to be written.
_KEPT = (Game, Seat, Rating, RatingChange)  # the others' games and ratings rest on these


def erase_account(player: Player) -> None:
    """All or nothing. Raises Declined if the player has been signed out meanwhile."""
    with atomic_write():
        lock(player)
        traces = Traces.of(player)
        leave_open_games(player)
        _resign_everywhere(player)
        wipe_mail(player, traces)
        Remark.objects.filter(seat__player=player).exclude(kind=Remark.Kind.HINT).delete()
        player.seats.update(name="", plan=[])
        LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk)).delete()
        for relation in Player._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel) and relation.related_model not in _KEPT:
                relation.field.model._default_manager.filter(**{relation.field.name: player}).delete()
        Player(pk=player.pk, email=None).save(force_update=True)  # every column as new, the key and handle too


def _resign_everywhere(player: Player) -> None:
    for seat in player.seats.filter(game__status=Game.Status.RUNNING).order_by("game_id"):
        with suppress(Declined), lock_game(seat.game_id) as loaded:  # declined where they have left already
            resign(seat, loaded.game.position, Move.Source.WEB)
