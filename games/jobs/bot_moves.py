"""The task that makes a bot's or a stand-in's move, and what it does when the bot fails."""

import logging
import zlib
from datetime import timedelta

from django.utils import timezone

from games import bots
from games.bots import analysis
from games.bots.greedy import greedy_move
from games.core.child_process import run_in_subprocess
from games.core.leases import claim
from games.core.loaded_game import LoadedGame, load_game
from games.core.locks import lock_game
from games.core.thinking_shares import caused_by
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.engine import Move
from games.models import Job
from games.play.timeouts import apply_bot_move

log = logging.getLogger(__name__)

STAND_IN_LEVEL = "medium"
SEARCH_TIMEOUT_SECONDS = 60.0  # the hard bot needs under a second
MASTER_TIMEOUT_SECONDS = 300.0  # its search may have to be compiled first, on a busy machine
QUICK_BOTS_VERSION = 1  # stored with their moves, so raise it when their play changes
MAX_SEARCH_FAILURES = 3  # after these a simple rule picks the move, so that the game goes on
RETRY_SECONDS = (10, 10, 10, 60, 10 * 60, 60 * 60)  # after each failure; the last one repeats


def make_bot_move(job_id: int) -> None:
    """Choose a move outside any transaction, and play it only if the game has not moved on meanwhile."""
    with claim(Job, job_id) as claimed:
        job = Job.objects.filter(pk=job_id).first() if claimed else None
        if job is None:
            return
        try:
            choice = _choose_move(load_game(job.game_id), job)
            with caused_by(job.network), lock_game(job.game_id) as loaded:  # another bot may be next
                Job.objects.filter(pk=job.pk).delete()
                if choice and loaded.mover and loaded.game.position == job.position:
                    apply_bot_move(loaded, loaded.mover, *choice)
        except DATABASE_OUTAGE:  # the database is failing; the job falls due again
            raise
        except Exception:
            log.exception("game=%s the bot's move failed (failure %d)", job.game_id, job.failures + 1)
            _retry_later(job)


def _choose_move(loaded: LoadedGame, job: Job) -> tuple[Move, str] | None:
    """Return the move and the version of the bot that chose it, or None if the game has moved on."""
    if loaded.mover is None or loaded.game.position != job.position:
        return None
    view = loaded.history.view(loaded.mover.number)
    if job.failures >= MAX_SEARCH_FAILURES:
        return greedy_move(view), f"greedy {QUICK_BOTS_VERSION}"
    seed = zlib.crc32(f"{loaded.game.salt} {job.position}".encode())
    level = loaded.mover.bot or STAND_IN_LEVEL
    if level == "master":
        return run_in_subprocess(bots.choose, view, level, seed, timeout=MASTER_TIMEOUT_SECONDS), analysis.VERSION
    move = run_in_subprocess(bots.choose, view, level, seed, timeout=SEARCH_TIMEOUT_SECONDS)
    return move, f"{level} {QUICK_BOTS_VERSION}"


def _retry_later(job: Job) -> None:
    delay = timedelta(seconds=RETRY_SECONDS[min(job.failures, len(RETRY_SECONDS) - 1)])
    with atomic_write():
        Job.objects.filter(pk=job.pk).update(failures=job.failures + 1, due_at=timezone.now() + delay)
