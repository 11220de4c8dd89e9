"""Open games that never fill."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.models import Game
from games.tables import Table, locked
from games.transactions import writing

from . import room

TIME_TO_FILL = timedelta(days=14)
TIME_TO_CONFIRM = timedelta(days=2)
KEEP_CANCELLED = timedelta(days=90)  # so long, their invitations can still be answered with `block`
_BATCH = 200


def lapses_at(table: Table) -> datetime:
    return table.game.created_at + (TIME_TO_FILL if room.is_confirmed(table) else TIME_TO_CONFIRM)


def lapse_open_games() -> None:
    now = timezone.now()
    unconfirmed = Q(created_at__lte=now - TIME_TO_CONFIRM, seats__player=F("host"), seats__accepted=False)
    overdue = Game.objects.filter(Q(created_at__lte=now - TIME_TO_FILL) | unconfirmed, status=Game.Status.OPEN)
    for game_id in list(overdue.values_list("pk", flat=True).distinct()[:_BATCH]):
        with locked(game_id) as table:
            if table.game.status == Game.Status.OPEN and lapses_at(table) <= now:
                room.call_off(table, room.Reason.LAPSED)
    forgotten = Game.objects.filter(cancellation__isnull=False, ended_at__lt=now - KEEP_CANCELLED)
    with writing():
        Game.objects.filter(pk__in=list(forgotten.values_list("pk", flat=True)[:_BATCH])).delete()
