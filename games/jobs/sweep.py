"""The periodic task that enqueues all work that is due, so that a lost task or a killed worker loses nothing."""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks import outages
from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.models import Game, Heartbeat, IncomingMail, Job, OutgoingMail, StandInDelay
from games.notices.channel import CHANNELS

BATCH_SIZE = 500  # rows of each kind in one sweep
_REQUEUE_AFTER_SECONDS = 4.0  # a row is not enqueued again sooner, so that a backlog does not flood the queues
_CLEANUP_INTERVAL = timedelta(minutes=10)
_JOB_TASKS = {
    Job.Kind.MOVE.value: "make_bot_move",
    Job.Kind.REVIEW.value: "write_review",
}

_enqueued_at: dict[tuple[str, object], float] = {}


def sweep() -> None:
    now = timezone.now()
    outages.record_sweep(now)  # first, so that an outage is recorded before any clock is checked
    _enqueue_unless_recent(due_work(now))
    if _claim_cleanup(now):
        enqueue("tidy", None)


def due_work(now: datetime) -> list[tuple[str, object]]:
    """Return a (task, argument) pair for each due row, oldest first. Each query reads an index of undone work only."""
    waiting = IncomingMail.objects.filter(state=IncomingMail.State.WAITING).values_list("seat_id", flat=True)
    mails = OutgoingMail.objects.filter(due_at__lte=now).order_by("due_at").values_list("channel", "pk")
    jobs = Job.objects.filter(due_at__lte=now).order_by("due_at").values_list("kind", "pk")
    clocks = Game.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    delays = StandInDelay.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    return [
        *(("read_mail", seat_id) for seat_id in waiting[:BATCH_SIZE]),
        *((CHANNELS[channel].task, pk) for channel, pk in mails[:BATCH_SIZE]),
        *((_JOB_TASKS[kind], pk) for kind, pk in jobs[:BATCH_SIZE]),
        *(("look_at_clock", game_id) for game_id in clocks[:BATCH_SIZE]),
        *(("end_stand_in_delay", player_id) for player_id in delays[:BATCH_SIZE]),
    ]


def _enqueue_unless_recent(work: Iterable[tuple[str, object]]) -> None:
    global _enqueued_at
    now = time.monotonic()
    _enqueued_at = recent = {item: at for item, at in _enqueued_at.copy().items() if now - at < _REQUEUE_AFTER_SECONDS}
    for item in work:
        if item not in recent:
            recent[item] = now
            enqueue(*item)


def _claim_cleanup(now: datetime) -> bool:
    """Return whether the cleanup is due, and if so record that it has been started."""
    if Heartbeat.objects.filter(name="tidy", at__gt=now - _CLEANUP_INTERVAL).exists():
        return False
    with atomic_write():
        Heartbeat.objects.update_or_create(name="tidy", defaults={"at": now})
    return True
