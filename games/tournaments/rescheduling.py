"""Moves the dates of tournaments after a restore, or after the system clock has gone back."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.models import LogEntry, Round, Tournament

from .settling import move_end

_UNDER_WAY = (Round.State.STARTING, Round.State.PLAYING)


def allow_for_restore(lost: timedelta) -> None:
    """Give each round and each start as long as it had left in the backup, since the time after it is lost."""
    for round_ in Round.objects.filter(state__in=_UNDER_WAY).select_related("tournament"):
        assert round_.ends_at
        move_end(round_.tournament, round_, round_.ends_at + lost, LogEntry.Kind.OUTAGE)
    Tournament.objects.filter(state=Tournament.State.OPEN).update(starts_at=F("starts_at") + lost)
    _look_again(timezone.now())


def allow_for_time_jump(now: datetime, tolerance: timedelta) -> None:
    """Bring forward the dates that were counted from the other time. Call this before their own starts are moved."""
    future = now + tolerance
    rounds = Round.objects.filter(Q(started_at__gt=future) | Q(outages_until__gt=future), state__in=_UNDER_WAY)
    for round_ in rounds:
        assert round_.ends_at and round_.started_at
        round_.ends_at -= (round_.outages_until or round_.started_at) - now
        round_.save(update_fields=["ends_at"])
    for tournament in Tournament.objects.filter(state=Tournament.State.OPEN, created_at__gt=future):
        tournament.starts_at, tournament.created_at = now + (tournament.starts_at - tournament.created_at), now
        tournament.save(update_fields=["starts_at", "created_at"])
    _look_again(now)


def _look_again(now: datetime) -> None:
    Tournament.objects.exclude(state=Tournament.State.FINISHED).update(due_at=now, revision=F("revision") + 1)
