"""Chooses the move of a hint, with what it is good for. The same view always gives the same hint."""

from contextlib import suppress
from typing import NamedTuple

from games.engine import Buy, Move, View

from . import analysis, endings, levels
from .purposes import Purpose, purpose_of

SIMULATIONS = 5_000
_SOLVER_BUDGET = 5_000
_SEED = 0


class Suggestion(NamedTuple):
    move: Move
    purpose: Purpose
    wins_in: int = 0  # the player's turns in which it is proved to win; 0 without a proof


def master_suggestion(view: View) -> Suggestion:
    """Search with the master bot, and prefer a win that the solver proves. This is for a thinking process only."""
    options = analysis.analyse(view, SIMULATIONS, _SEED).options
    win = None
    with suppress(endings.TooHard):
        win = endings.forced_win(view, budget=_SOLVER_BUDGET)
    best = next((option for option in options if win is None or option.move in win.moves), None)
    if best is None:
        assert win
        return Suggestion(win.moves[0], purpose_of(view, win.moves[0]), win.turns)
    planned = [step.move.card for step in best.line[1:] if step.seat == view.mover and isinstance(step.move, Buy)]
    return Suggestion(best.move, purpose_of(view, best.move, planned), win.turns if win else 0)


def quick_suggestion(view: View) -> Suggestion:
    """Return the medium bot's move, which looks no further than the move itself."""
    move = levels.choose(view, "medium", seed=_SEED)
    return Suggestion(move, purpose_of(view, move))
