"""Finds puzzles in games that quick bots play against each other."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from games.engine import CLASSIC, HOUSE, Deal, Move, State, play, start, view, winners

from ..endings import MAX_TURNS
from ..greedy import greedy_move
from ..levels import choose
from .grading import grade, is_obvious
from .proving import solutions
from .puzzle import PLAYERS, Puzzle

_TURNS_IN_ORDER = (2, 3, 1, 2)
_MAX_WAITING = 4  # of each length: puzzles that were found before their place in the order came
_GREEDY_SHARE = 0.4  # of the moves; the easy and the medium bot share the others
_SPARE_TURNS = 2  # how much longer than necessary a bot may have taken to win


def puzzles(seed: int) -> Iterator[Puzzle]:
    """Yield puzzles without end, each from a game of its own. The same seed gives the same puzzles."""
    rng = Random(f"puzzles {seed}")
    waiting: dict[int, deque[Puzzle]] = {turns: deque() for turns in _TURNS_IN_ORDER}
    for turns in cycle(_TURNS_IN_ORDER):
        while not waiting[turns]:
            wanted = [length for length in (3, 1, 2) if len(waiting[length]) < _MAX_WAITING]  # the rarest first
            if puzzle := _puzzle_from_a_game(wanted, rng):
                waiting[puzzle.turns].append(puzzle)
        yield waiting[turns].popleft()


def puzzle_of(seed: int, turns: int) -> Puzzle:
    """Return a puzzle that takes this many turns, from 1 to 3. The same arguments give the same puzzle."""
    if not 1 <= turns <= MAX_TURNS:
        raise ValueError(f"a puzzle takes 1 to {MAX_TURNS} turns, not {turns}")
    rng = Random(f"puzzle {seed} in {turns}")
    while not (puzzle := _puzzle_from_a_game([turns], rng)):
        pass
    return puzzle


def _puzzle_from_a_game(lengths: Sequence[int], rng: Random) -> Puzzle | None:
    """Play a game, and search its winner's last turns for a puzzle of each of these lengths, until one is found."""
    rules = rng.choice((HOUSE, CLASSIC))
    deal = Deal.shuffled(rules, PLAYERS, rng)
    states, moves = [start(rules, PLAYERS, deal)], []
    while not (state := states[-1]).over:
        moves.append(_quick_move(state, rng))
        states.append(play(state, moves[-1]))
    winner = winners(state)[0]
    winners_turns = [position for position in range(len(moves)) if states[position].mover == winner]
    for turns in lengths:
        for position in reversed(winners_turns[-turns - _SPARE_TURNS :]):
            seen = view(states[position], winner)
            if (found := solutions(states[position], turns)) and not is_obvious(seen, found[0]):
                return Puzzle(rules, deal, tuple(moves[:position]), turns, found[0], grade(seen, turns, found))
    return None


def _quick_move(state: State, rng: Random) -> Move:
    seen = view(state, state.mover)
    if rng.random() < _GREEDY_SHARE:
        return greedy_move(seen)
    return choose(seen, rng.choice(("easy", "medium")), rng.getrandbits(32))
