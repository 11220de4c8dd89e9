"""Makes a puzzle for the stock. This runs in a child process, so it must not need Django."""

from contextlib import suppress
from itertools import count
from typing import Any

from games.bots.endings import TooHard, best_defence, forced_win, winning_move
from games.bots.puzzles import Puzzle as ProvedPuzzle
from games.bots.puzzles import puzzle_of
from games.engine import Move

from .puzzle import Puzzle

_TURNS = (1, 2, 2, 3, 3)  # one is drawn for each puzzle


def make_puzzle(seed: int) -> dict[str, Any]:
    """Return the data of a new puzzle."""
    for proved in (puzzle_of(seed + attempt, _TURNS[seed % len(_TURNS)]) for attempt in count()):
        with suppress(TooHard):
            return complete(proved).to_data()
    raise AssertionError("the supply of puzzles has no end")


def complete(proved: ProvedPuzzle) -> Puzzle:
    """Add every winning form of the solution, and the line to the end of the game. Raises TooHard."""
    start = proved.history()
    seat, turns_left = start.state.mover, proved.turns - 1
    proof = forced_win(start.view(seat), proved.turns)
    assert proof
    line: list[Move] = [proved.solution]
    while not (history := start.replay(line)).state.over:
        if history.state.mover == seat:
            move = winning_move(history.view(seat), turns_left)
            assert move
            turns_left -= 1
        else:
            move = best_defence(history.view(1 - seat), turns_left)
        line.append(move)
    moves = tuple(map(str, start.entries))
    return Puzzle("", proved.rules, proved.deal, moves, proved.turns, proved.grade, proof.moves, tuple(line))
