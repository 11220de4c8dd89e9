"""Chooses a move for a bot of any level.

The first three use the same evaluation, which has weights for each module. Easy adds noise to it, medium plays the move
that it rates best, and hard searches. The master has a network and a search of its own, and asks the solver for a
forced win first.
"""

from contextlib import suppress
from math import log
from random import Random

from games.engine import Cause, Illegal, Move, View

from . import analysis
from .candidates import candidate_moves
from .endings import TooHard, winning_move
from .evaluation import trained_evaluation
from .greedy import greedy_move
from .search import Search

LEVELS = ("easy", "medium", "hard", "master")

MASTER_SIMULATIONS = 30_000  # for one move, at most
_MASTER_SOLVER_BUDGET = 10_000  # positions
SEARCH_BUDGETS = {"medium": 0, "hard": 12_000}  # seat evaluations for one move
_EASY_NOISE = 0.16  # the standard deviation of its errors, in log odds of winning
_EASY_MAX_RESERVES = 1
_MAX_ROUNDS = 60  # after this a bot plays greedily, to end the game


def choose(view: View, level: str, seed: int) -> Move:
    """Return a legal, canonical move, given the mover's view. The same view and seed give the same move.

    Raises ValueError for an unknown level, and Illegal once the game is over.
    """
    if level not in LEVELS:
        raise ValueError(f"a bot is {', '.join(LEVELS[:-1])} or {LEVELS[-1]}, not {level!r}")
    if view.over:
        raise Illegal(Cause.GAME_OVER)
    if view.round > _MAX_ROUNDS:
        return greedy_move(view)
    if level == "master":
        return _master_move(view, seed)
    rng = Random(f"{seed} {view.round} {view.mover}")  # one seed may serve a whole game
    mover = view.playing.index(view.mover)
    if level == "easy":
        return _noisy_move(view, mover, rng)
    moves, search = candidate_moves(view), Search(trained_evaluation(view.rules.module), rng)
    return list(moves)[search.best_index(list(moves.values()), mover, SEARCH_BUDGETS[level])]


def _master_move(view: View, seed: int) -> Move:
    with suppress(TooHard):
        if move := winning_move(view, budget=_MASTER_SOLVER_BUDGET):
            return move
    return analysis.best_move(view, MASTER_SIMULATIONS, seed)


def _noisy_move(view: View, mover: int, rng: Random) -> Move:
    """Pick the best move after adding noise to each score, so that mistakes fall mostly on close choices."""
    moves = candidate_moves(view, _EASY_MAX_RESERVES)

    def noisy_score(move: Move) -> float:
        winning = trained_evaluation(view.rules.module).chances(moves[move])[mover]
        return log(winning / (1 - winning)) + rng.gauss(0, _EASY_NOISE)

    return max(moves, key=noisy_score)
