"""The task that has a bot review a finished game, and stores its progress and findings."""

import logging
from functools import partial

from django.db.models import F

from games.bots.analysis import VERSION
from games.bots.review import review
from games.core.child_process import run_in_subprocess
from games.core.leases import claim
from games.core.loaded_game import load_game
from games.core.transactions import atomic_write
from games.models import Job, Review

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
STEP_TIMEOUT_SECONDS = 300.0  # between two reports of progress; the first may have to wait for the compiler
_PROGRESS_STEP_PERCENT = 10  # each step is a write to the database


def write_review(job_id: int) -> None:
    """Compute and store a review. After a failure the job falls due again, up to MAX_ATTEMPTS times."""
    with claim(Job, job_id) as claimed:
        job = Job.objects.filter(pk=job_id).first() if claimed else None
        if job is None:
            return
        if not _update_review(job, {"attempts__lt": MAX_ATTEMPTS}, attempts=F("attempts") + 1):
            log.error("the review of game %s failed %d times, and was given up", job.game_id, MAX_ATTEMPTS)
            _finish(job, failed=True)
            return
        loaded = load_game(job.game_id)
        by_stand_in = {number for number in loaded.history.standing() if loaded.by_stand_in(number)}
        findings = run_in_subprocess(
            partial(review, copied=loaded.game.continued_at or 0, by_stand_in=by_stand_in),
            loaded.history,
            timeout=STEP_TIMEOUT_SECONDS,
            progress=_ProgressRecorder(job),
        )
        _finish(job, percent=100, version=VERSION, findings=findings.to_data())


class _ProgressRecorder:
    def __init__(self, job: Job) -> None:
        self.job, self.stored = job, 0

    def __call__(self, done: int, total: int) -> None:
        percent = 100 * done // total
        if self.stored + _PROGRESS_STEP_PERCENT <= percent < 100:
            self.stored = percent
            _update_review(self.job, {}, percent=percent)


def _finish(job: Job, **fields: object) -> None:
    with atomic_write():
        _update_review(job, {}, **fields)
        job.delete()


def _update_review(job: Job, only_if: dict[str, int], **fields: object) -> bool:
    with atomic_write():
        return bool(Review.objects.filter(game_id=job.game_id, **only_if).update(**fields))
