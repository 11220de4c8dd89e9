"""Makes a puzzle for the stock. This runs in a child process, so it must not need Django."""

from typing import Any

from games.engine import History

from .puzzle import Puzzle


def make_puzzle(seed: int) -> dict[str, Any]:
    """Return the data of a new puzzle, with every winning form of its solution and the line to the end."""
    from games.bots.endings import TooHard, best_defence, forced_win
    from games.bots.puzzles import puzzles

    for found in puzzles(seed):
        start = history = History.begin(found.rules, 2, found.deal).replay(found.moves)
        seat, turns = start.state.mover, found.turns
        try:
            proof = forced_win(start.view(seat), turns)
            history = history.then(found.solution)
            while not history.state.over:
                if history.state.mover != seat:
                    turns -= 1
                    history = history.then(best_defence(history.view(seat), turns))
                else:
                    history = history.then(forced_win(history.view(seat), turns).moves[0])
        except TooHard:
            continue
        line = history.entries[start.position :]
        moves = tuple(map(str, start.entries))
        return Puzzle("", found.rules, found.deal, moves, found.turns, found.grade, tuple(proof.moves), line).to_data()
    raise AssertionError("the supply of puzzles has no end")
