"""Cancels open games that do not fill in time, and later deletes cancelled games."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.transactions import atomic_write
from games.models import Game

from . import open_game
from .earlier_links import reuse_earlier_seats

MAX_TIME_TO_FILL = timedelta(days=14)
MAX_TIME_TO_CONFIRM = timedelta(days=2)
CANCELLED_RETENTION = timedelta(days=90)  # until then, an invitation can still be answered with `block`
_BATCH_SIZE = 200


def expires_at(loaded: LoadedGame) -> datetime:
    """Return when this open game will be cancelled, which is sooner if its host has not confirmed it."""
    return loaded.game.created_at + (MAX_TIME_TO_FILL if open_game.is_confirmed(loaded) else MAX_TIME_TO_CONFIRM)


def expire_open_games() -> None:
    """Cancel one batch of overdue open games, and delete one batch of games that were cancelled long ago."""
    now = timezone.now()
    unconfirmed = Q(created_at__lte=now - MAX_TIME_TO_CONFIRM, seats__player=F("host"), seats__accepted=False)
    overdue = Game.objects.filter(Q(created_at__lte=now - MAX_TIME_TO_FILL) | unconfirmed, status=Game.Status.OPEN)
    for game_id in list(overdue.values_list("pk", flat=True).distinct()[:_BATCH_SIZE]):
        with lock_game(game_id) as loaded:
            if loaded.game.status == Game.Status.OPEN and expires_at(loaded) <= now:
                open_game.cancel_game(loaded, open_game.Reason.LAPSED)
        if loaded.game.host:
            reuse_earlier_seats(loaded.game.host)
    long_cancelled = Game.objects.filter(cancellation__isnull=False, ended_at__lt=now - CANCELLED_RETENTION)
    with atomic_write():
        Game.objects.filter(pk__in=list(long_cancelled.values_list("pk", flat=True)[:_BATCH_SIZE])).delete()
