"""The review of a finished game."""

import logging

from django.db.models import F

from games.bots.review import review
from games.core.leases import claim
from games.core.loaded_game import load_game
from games.core.transactions import atomic_write
from games.models import Job, Review

from .child_process import run_in_subprocess

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
STEP_TIMEOUT_SECONDS = 120.0  # between two reports of progress, which normally come within a second
_PROGRESS_STEP = 4  # percent; each step is a write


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
        found = run_in_subprocess(
            review, load_game(job.game_id).history, timeout=STEP_TIMEOUT_SECONDS, progress=_Progress(job)
        )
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
