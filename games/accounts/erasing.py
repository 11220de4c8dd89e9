"""Erasing an account. Its row stays, empty, so that every game stays whole for the others."""

from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.db import models

from games.declined import Declined
from games.lobby.seating import leave_open_games
from games.models import Game, Move, Player, Rating, RatingChange, Remark, Seat
from games.play.resigning import resign
from games.tables import locked
from games.transactions import writing

from .changing import lock
from .mail_traces import Traces, wipe_mail

# Every other table that points at a player loses its rows, including tables yet to be written.
_KEPT = (Game, Seat, Rating, RatingChange)  # the others' games and ratings rest on these


def erase(player: Player) -> None:
    """All or nothing. Raises Declined if the player has been signed out meanwhile."""
    with writing():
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
        with suppress(Declined), locked(seat.game_id) as table:  # declined where they have left already
            resign(seat, table.game.position, Move.Source.WEB)
