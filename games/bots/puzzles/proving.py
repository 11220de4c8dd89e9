"""Decides whether a position is a sound puzzle."""

from games.engine import Move, State, play, view

from ..endings import TooHard
from ..endings.search import Search
from ..endings.solver import winning_moves
from .puzzle import same_up_to_payment

BUDGET = 10_000  # positions for each of the two searches; small, so that an answer to a puzzle is quick to check


def solutions(state: State, turns: int) -> list[Move]:
    """Return the spellings of the one move that wins in `turns` turns, or nothing if the position is no such puzzle.

    The move must win whatever turns up. No other move may win as fast, and none faster, even for a player who knows
    the decks and is content with a shared win: a puzzle's record shows its decks.
    """
    if state.over or any(hand.blind for hand in state.hands):
        return []
    try:
        candidates = _only_move_with_open_decks(state, turns)
        if not candidates or any(move.noble for move in candidates):
            return []
        seen = view(state, state.mover)
        search = Search(seen, state.mover, BUDGET)
        return [move for move in candidates if search.wins(turns - 1, play(seen, move))]
    except TooHard:
        return []


def _only_move_with_open_decks(state: State, turns: int) -> list[Move]:
    search = Search(state, state.mover, BUDGET, shared_wins_count=True)
    if search.wins(turns - 1) or not search.wins(turns):
        return []
    found: list[Move] = []
    for move in winning_moves(search, state, turns):
        if found and not same_up_to_payment(move, found[0]):
            return []
        found.append(move)
    return found
