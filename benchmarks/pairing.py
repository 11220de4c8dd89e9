"""Measures the processor time that pairing 1,000 players takes, in a Swiss's early and late rounds and in groups.

    python -m benchmarks.pairing [--players 1000] [--rounds 50]

The baseline is the matching library weighing all pairs of the same players once, by their gap in points. Exits 1 if a
round takes 10 seconds, or anyone has a repeated pairing or a second bye.
"""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import TypeVar

import rustworkx

from games.pairing.groups import split_into_groups
from games.pairing.round_robin import in_rounds, round_robin
from games.pairing.swiss import default_rounds
from games.pairing.tables import Round, count_meetings
from tests.support.swiss import Swiss

MAX_SECONDS = 10
RESULTS = {"random results": 1, "favourites win": 0}  # and their seeds
T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def match_all_pairs(points: dict[int, float]) -> None:
    graph = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, int(points[a] - points[b]) ** 2) for a, b in combinations(points, 2)])
    rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: 10_000 - cost)


def round_times(swiss: Swiss, rounds: int) -> list[float]:
    times = []
    for rounds_left in reversed(range(rounds)):
        seconds, paired = timed(partial(swiss.pair, rounds_left))
        times.append(seconds)
        swiss.score(paired)
    return times


def group_stage(players: int, table: int) -> list[list[Round]]:
    return [in_rounds(round_robin(len(group), table)) for group in split_into_groups(players, table).groups]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=50)
    args = parser.parse_args()

    baseline, _ = timed(partial(match_all_pairs, Swiss(args.players, 2).play(5).points))
    print(f"baseline: {baseline:.2f} s")
    passed = True
    for table in (2, 3, 4):
        for name, seed in RESULTS.items():
            swiss, usual = Swiss(args.players, table, seed), default_rounds(args.players, table)
            times = round_times(swiss, args.rounds)
            repeats = sum(count - 1 for count in count_meetings(swiss.played).values())
            second_byes = len(swiss.byes) - len(set(swiss.byes))
            print(
                f"Swiss at {table}, {name}: slowest of the first {usual} rounds {max(times[:usual]):.2f} s, of all "
                f"{max(times):.2f} s ({max(times) / baseline:.2f}x baseline); "
                f"{repeats} repeats, {second_byes} second byes",
                flush=True,
            )
            passed = passed and max(times) < MAX_SECONDS and not repeats and not second_byes
        print(f"groups at {table}: {timed(partial(group_stage, args.players, table))[0]:.3f} s")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
