"""Finds puzzles in games that quick bots play against each other."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from games.engine import CLASSIC, HOUSE, Deal, History, Move, view

from ..endings import MAX_TURNS
from ..levels import choose
from .grading import grade, is_obvious
from .proving import solutions
from .puzzle import PLAYERS, Puzzle

_TURNS_IN_ORDER = (2, 3, 1, 2, 3)  # so any two or more puzzles in a row are at least a third short ones
_LEVELS = ("easy", "medium")
_ENDINGS_A_GAME = 4
_ENDING_LENGTH = 12  # moves


def puzzles(seed: int) -> Iterator[Puzzle]:
    """Yield puzzles without end, each from a game of its own. The same seed gives the same puzzles."""
    for number, turns in enumerate(cycle(_TURNS_IN_ORDER)):
        yield _find(Random(f"puzzle {seed} {number}"), turns)


def puzzle_of(seed: int, turns: int) -> Puzzle:
    """Return a puzzle that takes this many turns, from 1 to 3. The same arguments give the same puzzle."""
    if not 1 <= turns <= MAX_TURNS:
        raise ValueError(f"a puzzle takes 1 to {MAX_TURNS} turns, not {turns}")
    return _find(Random(f"puzzle {seed} in {turns}"), turns)


def _find(rng: Random, turns: int) -> Puzzle:
    while True:
        rules = rng.choice((HOUSE, CLASSIC))
        deal = Deal.shuffled(rules, PLAYERS, rng)
        for history in _late_positions(History.begin(rules, PLAYERS, deal), rng):
            state = history.state
            if found := solutions(state, turns):
                seen = view(state, state.mover)
                if not is_obvious(seen, found[0]):
                    moves = tuple(entry for entry in history.entries if isinstance(entry, Move))
                    return Puzzle(rules, deal, moves, turns, found[0], grade(seen, turns, found))


def _late_positions(start: History, rng: Random) -> Iterator[History]:
    """Play a game, and its last moves a few times more, since that costs less than new games. Yield those positions."""
    game = _played_out(start, rng)
    fork = game.until(game.position - _ENDING_LENGTH)
    tried = set()
    for ending in range(_ENDINGS_A_GAME):
        if ending:
            game = _played_out(fork, rng)
        for position in range(fork.position, game.position):
            if (state := game.states[position]) not in tried:
                tried.add(state)
                yield game.until(position)


def _played_out(history: History, rng: Random) -> History:
    while not (state := history.state).over:
        history = history.then(choose(history.view(state.mover), rng.choice(_LEVELS), rng.getrandbits(32)))
    return history
