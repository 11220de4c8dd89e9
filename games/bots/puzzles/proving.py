"""Decides whether a position is a sound puzzle."""

from games.engine import Move, State, legal_moves, play, view

from ..endings import TooHard
from ..endings.search import Search
from .puzzle import same_up_to_payment

BUDGET = 6_000  # positions for each of the two searches; small, so that an answer to a puzzle is quick to check


def solutions(state: State, turns: int) -> list[Move]:
    """Return the winning forms of the one move that wins in `turns` turns, or nothing if this is no such puzzle.

    The move must win whatever turns up. No other move may win as fast, and none faster, even for a player who knows
    the decks and is content with a shared win: a puzzle's record shows its decks.
    """
    if state.over or any(hand.blind for hand in state.hands):
        return []
    try:
        return _solutions(state, turns)
    except TooHard:
        return []


def _solutions(state: State, turns: int) -> list[Move]:
    seen = view(state, state.mover)
    fair = Search(seen, state.mover, BUDGET)
    with_open_decks = Search(state, state.mover, BUDGET, shared_wins_count=True)
    if with_open_decks.wins(turns - 1) or not fair.wins(turns):
        return []
    moves = legal_moves(seen)
    first = next(move for move in moves if fair.wins(turns - 1, play(seen, move)))
    forms = [move for move in moves if same_up_to_payment(move, first)]
    others = (move for move in moves if move not in forms)
    if first.noble or any(with_open_decks.wins(turns - 1, play(state, move)) for move in others):
        return []
    return [move for move in forms if fair.wins(turns - 1, play(seen, move))]
