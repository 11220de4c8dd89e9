"""Stores a bot's move or a review as a job, and asks a worker for it."""

from django.utils import timezone

from games.models import Game, Job

from .leases import LEASE_DURATION
from .queue import enqueue
from .thinking_shares import causing_network

TASK_OF_JOB: dict[str, str] = {
    Job.Kind.MOVE: "make_bot_move",
    Job.Kind.MASTER: "make_master_move",
    Job.Kind.REVIEW: "write_review",
}


def queue_job(kind: Job.Kind, game: Game, *, bulk: bool = False) -> None:
    """Make the job for the game's position due, once. A bulk job stops being one when it is asked for without."""
    new = {"network": causing_network(), "bulk": bulk}
    job, _created = Job.objects.get_or_create(kind=kind, game=game, position=game.position, defaults=new)
    if job.due_at > (now := timezone.now()) + LEASE_DURATION:  # it was queued for later, and no worker has it
        Job.objects.filter(pk=job.pk).update(due_at=now)
    if job.bulk and not bulk:
        Job.objects.filter(pk=job.pk).update(**new)
    enqueue(TASK_OF_JOB[kind], job.pk)
