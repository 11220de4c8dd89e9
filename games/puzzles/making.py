"""Makes a puzzle for the stock. This runs in a child process, so it must not need Django."""

from contextlib import suppress
from typing import Any

from games.bots.endings import TooHard, best_defence, forced_win, winning_move
from games.engine import History, Move

from .puzzle import Puzzle


def make_puzzle(seed: int) -> dict[str, Any]:
    """Return the data of a new puzzle."""
    from games.bots.puzzles import puzzles

    for proved in puzzles(seed):
        with suppress(TooHard):
            return complete(proved).to_data()
    raise AssertionError("the supply of puzzles has no end")


def complete(proved: Any) -> Puzzle:
    """Add every winning form of the solution, and the line to the end of the game. Raises TooHard."""
    start = History.begin(proved.rules, 2, proved.deal).replay(proved.moves)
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
