"""The prepared game of the lesson. The learner plays its opening and its ending, and the rounds between are skipped."""

from functools import cache

from games.engine import HOUSE, Deal, History, Move, View, view

LEARNER, RIVAL = 0, 1  # seats
DEAL = Deal(
    decks=(
        (
            23, 29, 34, 18, 17, 25, 24, 21, 26, 8, 37, 28, 35, 19, 39, 36, 32, 14, 40, 4, 1, 10, 15, 2, 3, 6, 27,
            16, 5, 30, 7, 13, 31, 9, 12, 38, 33, 20, 22, 11,
        ),
        (
            47, 61, 57, 67, 64, 42, 59, 54, 60, 65, 48, 63, 45, 43, 69, 62, 55, 52, 56, 41, 66, 51, 46, 50, 58, 44,
            70, 68, 49, 53,
        ),
        (
            75, 84, 73, 88, 71, 81, 79, 80, 90, 82, 85, 74, 78, 89, 86, 87, 76, 77, 72, 83,
        ),
    ),
    nobles=(2, 10, 7),
)  # fmt: skip

# Each round is the learner's move and the rival's. Each move that the learner plays brings in one more rule.
_OPENING = (
    ("take blue green red", "take blue red black"),
    ("take white white", "take green red black"),
    ("buy 23", "take blue red black"),
    ("buy 34", "buy 18"),
)
_SKIPPED = (
    ("take blue red black", "take blue red black"),
    ("take blue red black", "take white white"),
    ("buy 25", "buy 21"),
    ("buy 17", "take blue green black"),
    ("take white green black", "buy 8"),
    ("buy 24", "buy 37"),
    ("take green red black", "buy 29"),
    ("take green red black", "take white blue green"),
    ("buy 26", "buy 35"),
    ("buy 67", "buy 36"),
    ("take black black", "take white blue black"),
    ("take blue green black", "take white blue red"),
    ("buy 61", "buy 57"),
    ("take white red black", "take white red black"),
)
_ENDING = (
    ("reserve 84", "buy 28"),
    ("take white blue green return black", "buy 14"),
    ("buy 84", "take white red black"),
    ("buy 39", "take white green black"),
    ("buy 64", "buy 73"),
)

OPENING_ROUNDS = len(_OPENING)
STEPS = len(_OPENING) + len(_ENDING)
ENDING_STARTS_AT = 2 * (len(_OPENING) + len(_SKIPPED))  # a position of the prepared game


@cache
def prepared_game() -> History:
    return History.begin(HOUSE, 2, DEAL).replay(move for pair in (*_OPENING, *_SKIPPED, *_ENDING) for move in pair)


def prepared_position(seen: View) -> int | None:
    """Return the position of the prepared game that the mover sees, or None if play has left it."""
    states, position = prepared_game().states, 2 * (seen.round - 1) + seen.mover
    return position if position < len(states) - 1 and view(states[position], seen.mover) == seen else None


def prepared_move(seen: View) -> Move | None:
    position = prepared_position(seen)
    entry = None if position is None else prepared_game().entries[position]
    return entry if isinstance(entry, Move) else None


def step_at(seen: View) -> int | None:
    """Return which of the learner's STEPS this is, from 1, or None if play has left the prepared game."""
    if prepared_position(seen) is None:
        return None
    return seen.round if seen.round <= OPENING_ROUNDS else seen.round - len(_SKIPPED)
