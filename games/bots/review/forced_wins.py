"""Asks the solver whether a move kept, missed or allowed a forced win. What is too hard to prove counts as no win."""

from contextlib import suppress

from games.engine import Move, State, View, play, view

from ..endings import MAX_TURNS, ForcedWin, TooHard, forced_win, winning_move, wins_within
from ..objectives import objective_met_by
from .reason_kinds import Kind, Reason


def own_win(seen: View, played: Move, budget: int) -> tuple[ForcedWin, bool] | None:
    """Return the mover's fastest forced win, if there is one, and whether the played move forces a win too."""
    with suppress(TooHard):
        if win := forced_win(seen, budget=budget):
            return win, played in win.moves or wins_within(seen, played, MAX_TURNS, budget=budget)
    return None


def allowed_win(before: State, played: Move, better: Move, budget: int) -> Reason | None:
    """Return the next seat's forced win after the played move, if the better one leaves it none that is as quick.

    This is about the real game, so it takes the cards that the moves really turn up.
    """
    after_played, after_better = play(before, played), play(before, better)
    if after_played.over or after_better.over:
        return None
    rival = after_played.mover
    with suppress(TooHard):
        win = forced_win(view(after_played, rival), budget=budget)
        if win and not winning_move(view(after_better, rival), win.turns, budget=budget):
            return win_reason(Kind.ALLOWED_WIN, view(after_played, rival), win, rival)
    return None


def win_reason(kind: Kind, seen: View, win: ForcedWin, rival: int = 0) -> Reason:
    """Tell of the mover's forced win, with the city or trading post that a win in one turn brings."""
    objective = objective_met_by(seen, win.moves[0]) if win.turns == 1 else 0
    return Reason(
        kind, rival=rival, count=win.turns, module=seen.rules.module if objective else None, objective=objective
    )
