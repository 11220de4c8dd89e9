"""A bot's or a stand-in's move."""

import zlib

from games import bots
from games.leases import claimed
from games.models import Job
from games.play.timeouts import move_for
from games.tables import locked, table_of

from .apart import apart

STAND_IN = "medium"


def make_bot_move(job_id: int) -> None:
    """Think outside any transaction, and play only if the game still stands where it stood."""
    with claimed(Job, job_id) as mine:
        job = Job.objects.filter(pk=job_id).first() if mine else None
        if job is None:
            return
        table, move = table_of(job.game_id), None
        if table.mover and table.game.position == job.position:
            seed = zlib.crc32(f"{table.game.salt} {job.position}".encode())
            move = apart(bots.choose, table.history.view(table.mover.number), table.mover.bot or STAND_IN, seed)
        with locked(job.game_id) as table:
            job.delete()
            if move and table.mover and table.game.position == job.position:
                move_for(table, table.mover, move)
