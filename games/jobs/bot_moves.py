"""A bot's or a stand-in's move."""

import zlib

from games import bots
from games.core.leases import claim
from games.core.loaded_game import load_game, lock_game
from games.models import Job
from games.play.timeouts import apply_bot_move

from .child_process import run_in_subprocess

STAND_IN_LEVEL = "medium"


def make_bot_move(job_id: int) -> None:
    """Think outside any transaction, and play only if the game still stands where it stood."""
    with claim(Job, job_id) as mine:
        job = Job.objects.filter(pk=job_id).first() if mine else None
        if job is None:
            return
        loaded, move = load_game(job.game_id), None
        if loaded.mover and loaded.game.position == job.position:
            seed = zlib.crc32(f"{loaded.game.salt} {job.position}".encode())
            move = run_in_subprocess(
                bots.choose, loaded.history.view(loaded.mover.number), loaded.mover.bot or STAND_IN_LEVEL, seed
            )
        with lock_game(job.game_id) as loaded:
            job.delete()
            if move and loaded.mover and loaded.game.position == job.position:
                apply_bot_move(loaded, loaded.mover, move)
