"""Makes a searched line long enough to show what its move leads to. A search knows only its first few turns well."""

from collections.abc import Sequence
from contextlib import suppress

from ..analysis import Step, analyse
from ..endings import TooHard, winning_move
from .lines import MAX_TURNS

_MAX_SEARCHES = 4
_TURNS_A_SEARCH = 2  # its later turns have had few simulations


def played_on(line: Sequence[Step], simulations: int, seed: int) -> list[Step]:
    """Continue a line with new searches, which take `simulations` together, to MAX_TURNS or the end of the game."""
    steps = list(line)
    for _ in range(_MAX_SEARCHES):
        if len(steps) < MAX_TURNS and not steps[-1].after.over:
            found = analyse(steps[-1].after, simulations // _MAX_SEARCHES, seed)
            steps += found.options[0].line[:_TURNS_A_SEARCH]
    return steps[:MAX_TURNS]


def played_to_win(first: Step, turns: int, simulations: int, solver_budget: int, seed: int) -> list[Step]:
    """Continue a move that forces a win in `turns` turns. The solver picks the winner's later moves."""
    steps = [first]
    with suppress(TooHard):
        while len(steps) < MAX_TURNS and not (seen := steps[-1].after).over:
            turns -= seen.mover == first.seat
            move = winning_move(seen, turns, budget=solver_budget) if seen.mover == first.seat and turns else None
            found = analyse(seen, simulations // MAX_TURNS, seed, only=[move] if move else [])
            steps.append(found.options[0].line[0])
    return steps
