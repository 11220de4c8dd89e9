"""The task that has new puzzles made in a child process, and stores them."""

import secrets

from games.core.child_process import end_child, run_in_subprocess
from games.puzzles import stock
from games.puzzles.making import make_puzzle

TIMEOUT_SECONDS = 300.0


def make_puzzles() -> None:
    """Make one batch, unless one was made lately. If it fails, the next use of the puzzles asks again after that."""
    if not stock.BATCH_LIMIT.consume("all"):
        return
    try:
        for _ in range(stock.BATCH_SIZE):
            stock.add(run_in_subprocess(make_puzzle, secrets.randbits(62), timeout=TIMEOUT_SECONDS))
    finally:
        end_child()
