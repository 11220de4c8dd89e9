"""Asks the solver about one move in a puzzle. This runs in a child process, so it must not need Django."""

from typing import NamedTuple

from games.bots.endings import TooHard, best_defence, winning_move, wins_within
from games.bots.puzzles import same_up_to_payment
from games.engine import Move, State, legal_moves, play, view, winners

_BUDGET = 30_000  # positions for each question, since a page waits


class Defence(NamedTuple):
    """What the solver says of a move, and how the rival answers it."""

    wins: bool  # in the turns that were left
    nearly: bool  # it does not, but would with another payment or return
    reply: Move | None  # the rival's best; None if the game is over
    needs_luck: bool  # it does not force the win, but the cards as they lie would allow one


def defend(state: State, move: Move, turns: int) -> Defence | None:
    """Judge the mover's move, with `turns` turns left, itself included. Return None if that is too much work."""
    seat, seen, after = state.mover, view(state, state.mover), play(state, move)
    try:
        wins = wins_within(seen, move, turns, budget=_BUDGET)
        reply = None if after.over else best_defence(view(after, after.mover), turns - 1, budget=_BUDGET)
        if wins:
            return Defence(True, False, reply, False)
        forms = (other for other in legal_moves(seen) if other != move and same_up_to_payment(other, move))
        nearly = any(wins_within(seen, other, turns, budget=_BUDGET) for other in forms)
        after = play(after, reply) if reply else after
        if after.over:
            needs_luck = tuple(winners(after)) == (seat,)
        else:
            needs_luck = turns > 1 and winning_move(view(after, seat), turns - 1, budget=_BUDGET) is not None
    except TooHard:
        return None
    return Defence(False, nearly, reply, needs_luck)
