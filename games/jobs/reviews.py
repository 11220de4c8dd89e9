"""The review of a finished game."""

import logging

from django.db.models import F

from games.bots.review import review
from games.core.leases import claim
from games.core.loaded_game import load_game
from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.models import Game, Job, Review

from .child_process import run_in_subprocess

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
_PROGRESS_STEP = 4  # percent; each step is a write


def ask_for_review(game: Game) -> Review:
    """The review of this finished game. It is begun now if there is none, or if the last try failed."""
    with atomic_write():
        asked, new = Review.objects.select_for_update().get_or_create(game=game)
        if new or asked.failed:
            asked.percent, asked.attempts, asked.failed = 0, 0, False
            asked.save()
            job, _ = Job.objects.get_or_create(kind=Job.Kind.REVIEW, game=game, position=game.position)
            enqueue("write_review", job.pk)
    return asked


def write_review(job_id: int) -> None:
    """A try that is cut short leaves the job, which falls due again, up to MAX_ATTEMPTS times."""
    with claim(Job, job_id) as mine:
        job = Job.objects.filter(pk=job_id).first() if mine else None
        if job is None:
            return
        if not _update(job, {"attempts__lt": MAX_ATTEMPTS}, attempts=F("attempts") + 1):
            log.error("the review of game %s failed %d times, and was given up", job.game_id, MAX_ATTEMPTS)
            _finish(job, failed=True)
            return
        found = run_in_subprocess(review, load_game(job.game_id).history, progress=_Progress(job))
        _finish(job, percent=100, findings=found.to_data())


class _Progress:
    def __init__(self, job: Job) -> None:
        self.job, self.stored = job, 0

    def __call__(self, done: int, total: int) -> None:
        percent = 100 * done // total
        if self.stored + _PROGRESS_STEP <= percent < 100:
            self.stored = percent
            _update(self.job, {}, percent=percent)


def _finish(job: Job, **fields: object) -> None:
    with atomic_write():
        _update(job, {}, **fields)
        job.delete()


def _update(job: Job, only_if: dict[str, int], **fields: object) -> bool:
    with atomic_write():
        return bool(Review.objects.filter(game_id=job.game_id, **only_if).update(**fields))
