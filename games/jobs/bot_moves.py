"""The task that makes a bot's or a stand-in's move, and what it does when the bot fails."""

import logging
import zlib
from datetime import timedelta

from django.utils import timezone

from games import bots
from games.bots.greedy import greedy_move
from games.core.leases import claim
from games.core.loaded_game import LoadedGame, load_game
from games.core.locks import lock_game
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.engine import Move
from games.models import Job
from games.play.timeouts import apply_bot_move

from .child_process import run_in_subprocess

log = logging.getLogger(__name__)

STAND_IN_LEVEL = "medium"
SEARCH_TIMEOUT_SECONDS = 60.0  # the hard bot needs under a second
MAX_SEARCH_FAILURES = 3  # after these a simple rule picks the move, so that the game goes on
RETRY_SECONDS = (10, 10, 10, 60, 10 * 60, 60 * 60)  # after each failure; the last one repeats


def make_bot_move(job_id: int) -> None:
    """Choose a move outside any transaction, and play it only if the game has not moved on meanwhile."""
    with claim(Job, job_id) as claimed:
        job = Job.objects.filter(pk=job_id).first() if claimed else None
        if job is None:
            return
        try:
            move = _choose_move(load_game(job.game_id), job)
            with lock_game(job.game_id) as loaded:
                Job.objects.filter(pk=job.pk).delete()
                if move and loaded.mover and loaded.game.position == job.position:
                    apply_bot_move(loaded, loaded.mover, move)
        except DATABASE_OUTAGE:  # the database is failing; the job falls due again
            raise
        except Exception:
            log.exception("game=%s the bot's move failed (failure %d)", job.game_id, job.failures + 1)
            _retry_later(job)


def _choose_move(loaded: LoadedGame, job: Job) -> Move | None:
    if loaded.mover is None or loaded.game.position != job.position:
        return None
    view = loaded.history.view(loaded.mover.number)
    if job.failures >= MAX_SEARCH_FAILURES:
        return greedy_move(view)
    seed = zlib.crc32(f"{loaded.game.salt} {job.position}".encode())
    return run_in_subprocess(
        bots.choose, view, loaded.mover.bot or STAND_IN_LEVEL, seed, timeout=SEARCH_TIMEOUT_SECONDS
    )


def _retry_later(job: Job) -> None:
    delay = timedelta(seconds=RETRY_SECONDS[min(job.failures, len(RETRY_SECONDS) - 1)])
    with atomic_write():
        Job.objects.filter(pk=job.pk).update(failures=job.failures + 1, due_at=timezone.now() + delay)
