"""Grades a move by the chance of winning that it lost, and a seat by all of its moves."""

from collections.abc import Iterable
from math import exp

# The least loss, in the mover's chance of winning, that earns each mark.
LEAST_LOSS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.04, "good": 0.01, "best": 0.0}
MARKS = tuple(reversed(LEAST_LOSS))  # the best first
FAULTS = ("inaccuracy", "mistake", "blunder")

_LOSS_SCALE = 0.16  # a move that loses this part of an even chance, such as 8% of 50%, scores 37
_DECIDED_WEIGHT = 0.02


def mark_of(loss: float) -> str:
    """Return one of MARKS."""
    return next((mark for mark, least in LEAST_LOSS.items() if loss >= least), "best")


def accuracy_of(moves: Iterable[tuple[float, float]], seats: int) -> int | None:
    """Return 0 to 100 for a seat's moves, each given as its mover's chance after it and its loss. None for no moves.

    A move counts by how open the game was. Otherwise a lost game would raise its loser's accuracy, since a chance that
    is gone cannot fall.
    """
    score = total = 0.0
    for chance, loss in moves:
        nearest_to_even = min(max(chance, 0.5), chance + loss)
        weight = max(_DECIDED_WEIGHT, 4 * nearest_to_even * (1 - nearest_to_even))
        score += weight * (1 if mark_of(loss) == "best" else exp(-loss * seats / _LOSS_SCALE))
        total += weight
    return round(100 * score / total) if total else None
