"""Measures the solver of endings on every position of some bots' games, and how fast puzzles are made.

    python -m benchmarks.endings [cities | posts]

The baseline is the tests' brute force over the engine, asked only for a win in one turn.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median
from time import process_time

from games.bots import choose
from games.bots.endings import TooHard, forced_win
from games.bots.puzzles import puzzles
from games.engine import CLASSIC, HOUSE, Deal, View, play, start, view
from tests.support.endings import wins_by_brute_force

GAMES = {2: 100, 3: 10, 4: 10}  # by number of players
MODULE_GAMES = {2: 20, 3: 5, 4: 5}
LATE_ROUNDS = 4
PUZZLES = 100


def games(players: int, module: str | None) -> Iterator[list[View]]:
    """Yield the mover's view of each position, for games between medium bots under both rule sets."""
    for seed in range((MODULE_GAMES if module else GAMES)[players]):
        rules = (HOUSE, CLASSIC)[seed % 2].with_module(module)
        state, views = start(rules, players, Deal.shuffled(rules, players, Random(seed))), []
        while not state.over:
            views.append(view(state, state.mover))
            state = play(state, choose(views[-1], "medium", seed))
        yield views


def measure_solver(players: int, module: str | None) -> None:
    seconds = defaultdict(list)
    for views in games(players, module):
        for seen in views:
            began = process_time()
            try:
                win = forced_win(seen)
                late = seen.round > views[-1].round - LATE_ROUNDS
                outcome = f"win in {win.turns}" if win else f"no win, {'late' if late else 'early'}"
            except TooHard:
                outcome = "too hard"
            seconds[outcome].append(process_time() - began)
            if players == 2 and outcome == "no win, late":
                began = process_time()
                wins_by_brute_force(seen, seen.mover, 1)
                seconds["baseline on no win, late"].append(process_time() - began)
    for outcome, times in sorted(seconds.items()):
        times.sort()
        figures = (median(times), times[len(times) * 9 // 10], times[-1])
        print(
            f"{players} players, {outcome}: {len(times)} positions;",
            "median {:.2f} ms, 90% within {:.2f} ms, longest {:.0f} ms".format(*(1000 * each for each in figures)),
        )


def measure_puzzles() -> None:
    began = process_time()
    made = list(islice(puzzles(0), PUZZLES))
    print(f"{PUZZLES} puzzles: {(process_time() - began) / PUZZLES:.2f} s each")
    print("by grade:", sorted(Counter(puzzle.grade for puzzle in made).items()))
    print("by first move:", Counter(type(puzzle.solution).__name__ for puzzle in made).most_common())


if __name__ == "__main__":
    module = sys.argv[1] if sys.argv[1:] else None
    for players in GAMES:
        measure_solver(players, module)
    if module is None:
        measure_puzzles()
