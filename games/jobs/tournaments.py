"""The task that drives a tournament. A Swiss round is paired in a child process, so that it holds up no move."""

from typing import Any

from games.core.child_process import end_child, run_in_subprocess
from games.pairing import swiss
from games.tournaments.progress import advance

PAIRING_TIMEOUT_SECONDS = 300


def advance_tournament(tournament_id: str) -> None:
    advance(tournament_id, _pair_round)


def _pair_round(*arguments: Any) -> swiss.SwissRound:
    try:
        return run_in_subprocess(swiss.pair_round, *arguments, timeout=PAIRING_TIMEOUT_SECONDS)
    finally:
        end_child()  # the next round is days away
