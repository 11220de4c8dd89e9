"""Finding whatever is due and undone, so that a lost task or a killed worker loses nothing."""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks import outages
from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.models import Game, Heartbeat, IncomingMail, Job, OutgoingMail
from games.notices.channel import CHANNELS

BATCH = 500
_PATIENCE = 4.0  # seconds before the same row is pointed out again, so that a backlog does not flood the queues
_TIDY_EVERY = timedelta(minutes=10)
_JOB_TASKS = {
    Job.Kind.MOVE.value: "make_bot_move",
    Job.Kind.REVIEW.value: "write_review",
}

_pointed_out: dict[tuple[str, object], float] = {}


def sweep() -> None:
    now = timezone.now()
    outages.record_sweep(now)  # before any clock is looked at
    _point_out(due_work(now))
    if _tidying_is_due(now):
        enqueue("tidy", None)


def due_work(now: datetime) -> list[tuple[str, object]]:
    """Tasks and their subjects, oldest first. Each query reads an index that holds only undone work."""
    waiting = IncomingMail.objects.filter(state=IncomingMail.State.WAITING).values_list("seat_id", flat=True)
    mails = OutgoingMail.objects.filter(due_at__lte=now).order_by("due_at").values_list("channel", "pk")
    jobs = Job.objects.filter(due_at__lte=now).order_by("due_at").values_list("kind", "pk")
    clocks = Game.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    return [
        *(("read_mail", seat_id) for seat_id in waiting[:BATCH]),
        *((CHANNELS[channel].task, pk) for channel, pk in mails[:BATCH]),
        *((_JOB_TASKS[kind], pk) for kind, pk in jobs[:BATCH]),
        *(("look_at_clock", game_id) for game_id in clocks[:BATCH]),
    ]


def _point_out(work: Iterable[tuple[str, object]]) -> None:
    global _pointed_out
    now = time.monotonic()
    _pointed_out = recent = {each: at for each, at in _pointed_out.copy().items() if now - at < _PATIENCE}
    for each in work:
        if each not in recent:
            recent[each] = now
            enqueue(*each)


def _tidying_is_due(now: datetime) -> bool:
    if Heartbeat.objects.filter(name="tidy", at__gt=now - _TIDY_EVERY).exists():
        return False
    with atomic_write():
        Heartbeat.objects.update_or_create(name="tidy", defaults={"at": now})
    return True
