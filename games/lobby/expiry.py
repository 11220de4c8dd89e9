"""Open games that never fill."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.transactions import atomic_write
from games.models import Game

from . import open_game

TIME_TO_FILL = timedelta(days=14)
TIME_TO_CONFIRM = timedelta(days=2)
KEEP_CANCELLED = timedelta(days=90)  # so long, their invitations can still be answered with `block`
_BATCH = 200


def expires_at(loaded: LoadedGame) -> datetime:
    return loaded.game.created_at + (TIME_TO_FILL if open_game.is_confirmed(loaded) else TIME_TO_CONFIRM)


def expire_open_games() -> None:
    now = timezone.now()
    unconfirmed = Q(created_at__lte=now - TIME_TO_CONFIRM, seats__player=F("host"), seats__accepted=False)
    overdue = Game.objects.filter(Q(created_at__lte=now - TIME_TO_FILL) | unconfirmed, status=Game.Status.OPEN)
    for game_id in list(overdue.values_list("pk", flat=True).distinct()[:_BATCH]):
        with lock_game(game_id) as loaded:
            if loaded.game.status == Game.Status.OPEN and expires_at(loaded) <= now:
                open_game.cancel_game(loaded, open_game.Reason.LAPSED)
    forgotten = Game.objects.filter(cancellation__isnull=False, ended_at__lt=now - KEEP_CANCELLED)
    with atomic_write():
        Game.objects.filter(pk__in=list(forgotten.values_list("pk", flat=True)[:_BATCH])).delete()
