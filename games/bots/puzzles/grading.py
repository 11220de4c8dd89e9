"""Judges whether a puzzle is worth setting, and how hard it is."""

from games.engine import CARDS, Buy, Move, View
from games.engine.legal import base_moves

from ..greedy import greedy_move
from ..levels import choose
from .puzzle import same_up_to_payment


def is_obvious(view: View, solution: Move) -> bool:
    """Tell whether buying the best card, or else taking tokens toward the nearest one, already solves the puzzle."""
    return same_up_to_payment(greedy_move(view), solution)


def grade(view: View, turns: int, solutions: list[Move]) -> int:
    """Return 1 to 5: the turns, one more if the medium bot fails, and one more if the position holds a trap."""
    bot_fails = choose(view, "medium", seed=0) not in solutions
    return turns + bot_fails + _holds_a_trap(view, solutions)


def _holds_a_trap(view: View, solutions: list[Move]) -> bool:
    """Tell whether the solution buys nothing though a card with points is affordable, or needs an unusual payment."""
    solution = solutions[0]
    if isinstance(solution, Buy):
        return solution.payment is not None
    return any(isinstance(move, Buy) and CARDS[move.card].points for move in base_moves(view))
