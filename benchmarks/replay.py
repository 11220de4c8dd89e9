"""Measures replay speed: each move of the recorded games is parsed from text and checked against the rules.

    python -m benchmarks.replay

The baseline is the standard library reading the same games from JSON.
"""

import json
import time
from collections.abc import Callable

from games.engine import parse
from tests.support.cases import history_of, lines_of


def best_time(work: Callable[[], object]) -> float:
    """Return the lowest time of seven runs, each with an empty parse cache, in seconds."""
    times = []
    for _ in range(7):
        parse.cache_clear()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


if __name__ == "__main__":
    games = lines_of("games")
    lines, moves = [json.dumps(game) for game in games], sum(len(game["moves"]) for game in games)
    replay, baseline = best_time(lambda: list(map(history_of, games))), best_time(lambda: list(map(json.loads, lines)))
    print(f"{moves:,} moves in {len(games)} games: {moves / replay:,.0f} a second, {replay / baseline:.1f}x json.loads")
