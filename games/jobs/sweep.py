"""The periodic task that enqueues all work that is due, so that a lost task or a killed worker loses nothing."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks import outages
from games.core.queue import enqueue, enqueue_backlog
from games.core.thinking_jobs import TASK_OF_JOB
from games.core.transactions import atomic_write
from games.models import (
    Erasure,
    FollowUp,
    Game,
    Heartbeat,
    IncomingMail,
    Job,
    OutgoingMail,
    PuzzleSubscription,
    StandInDelay,
    Tournament,
)
from games.notices.channel import CHANNELS

from .time_jumps import repair_after_time_jump

BATCH_SIZE = 500  # rows of each kind in one sweep
PERIODIC_TASKS = {
    "watch_mail": timedelta(seconds=10),
    "send_alerts": timedelta(minutes=1),
    "tidy": timedelta(minutes=10),
}


def sweep() -> None:
    now = timezone.now()
    repair_after_time_jump(now)
    outages.record_sweep(now)  # before any clock is checked, so that it allows for an outage
    subjects = defaultdict(list)
    for task, subject in due_work(now):
        subjects[task].append(subject)
    for task in subjects:
        enqueue_backlog(task, subjects[task])
    for task in claim_periodic_tasks(now):
        enqueue(task, None)


def due_work(now: datetime) -> list[tuple[str, object]]:
    """Return a (task, argument) pair for each due row, oldest first. Each query reads an index of undone work only."""
    waiting = IncomingMail.objects.filter(state=IncomingMail.State.WAITING).values_list("seat_id", flat=True)
    # Mails that were held until the same moment leave in the order in which they were queued.
    mails = OutgoingMail.objects.filter(due_at__lte=now).order_by("due_at", "pk").values_list("channel", "pk")
    jobs = Job.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    clocks = Game.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    delays = StandInDelay.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    follow_ups = FollowUp.objects.order_by("pk").values_list("pk", "seat__game_id")
    erasures = Erasure.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    tournaments = Tournament.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    puzzles = PuzzleSubscription.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    return [
        *(("read_mail", seat_id) for seat_id in waiting.distinct()[:BATCH_SIZE]),
        *((CHANNELS[channel].task, pk) for channel, pk in mails[:BATCH_SIZE]),
        *((task, pk) for kind, task in TASK_OF_JOB.items() for pk in jobs.filter(kind=kind)[:BATCH_SIZE]),
        *(("look_at_clock", game_id) for game_id in clocks[:BATCH_SIZE]),
        *(("end_stand_in_delay", player_id) for player_id in delays[:BATCH_SIZE]),
        *(("follow_up", game_id) for _pk, game_id in follow_ups[:BATCH_SIZE]),
        *(("finish_erasure", pk) for pk in erasures[:BATCH_SIZE]),
        *(("advance_tournament", pk) for pk in tournaments[:BATCH_SIZE]),
        *(("mail_puzzle", player_id) for player_id in puzzles[:BATCH_SIZE]),
    ]


def claim_periodic_tasks(now: datetime) -> list[str]:
    """Return the periodic tasks that are due, and record that they have been started."""
    last_run = outages.heartbeats()
    due = [
        task for task, interval in PERIODIC_TASKS.items() if task not in last_run or now - last_run[task] >= interval
    ]
    if due:
        with atomic_write():
            for task in due:
                Heartbeat.objects.update_or_create(name=task, defaults={"at": now})
    return due
