"""Measures the review, on seeded games between bots. Each seat's level is drawn from LEVELS.

    python -m benchmarks.review time|calibration|blunders LEVELS… [--players N…] [--games N] [--seed N] [--module M]

time         the processor time of a review, and of those of two very long games
calibration  how often a seat won, beside the chance that the chart gives it
blunders     how often a blunder stands when it is judged again with ten times the work; accuracy by level

The level `strong` is the review's own search at 400 simulations a move.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import mean, median
from typing import NamedTuple

from games.bots.analysis import analyse, warm_up
from games.bots.levels import choose
from games.bots.review import Budget, review
from games.bots.review.judging import judge
from games.bots.review.marks import mark_of
from games.engine import CLASSIC, GOLD, HOUSE, Deal, History, Reserve, Take, legal_moves, parse, view, winners
from games.engine.modules import MODULES

POSITIONS_A_GAME = 6
MORE_WORK = 10


class Played(NamedTuple):
    levels: list[str]
    history: History


def play_games(
    levels: list[str], sizes: list[int], count: int, first_seed: int, module: str | None
) -> Iterator[Played]:
    for seed in range(first_seed, first_seed + count):
        rng, rules, size = Random(seed), (HOUSE, CLASSIC)[seed // len(sizes) % 2], sizes[seed % len(sizes)]
        rules = rules.with_module(module)
        seated, history = rng.choices(levels, k=size), History.begin(rules, size, Deal.shuffled(rules, size, rng))
        while not history.state.over:
            seen, level = history.view(history.state.mover), seated[history.state.mover]
            move = analyse(seen, 400, seed).options[0].move if level == "strong" else choose(seen, level, seed)
            history = history.then(move)
        yield Played(seated, history)


def long_game(size: int) -> History:
    """Return a game whose players buy only when they must. They hold on to gold, which leaves colours to take."""
    rng = Random(1)
    history = History.begin(HOUSE, size, Deal.shuffled(HOUSE, size, rng))
    while not history.state.over:
        moves = legal_moves(history.state)
        idle = [move for move in moves if isinstance(move, Take | Reserve) and not move.returned[GOLD]]
        history = history.then(rng.choice([move for move in idle if isinstance(move, Take)] or idle or moves))
    return history


def seconds_to_review(history: History) -> float:
    began = time.process_time()
    review(history, lambda done, total: None)
    return time.process_time() - began


def measure_time(games: Iterator[Played]) -> None:
    by_size = defaultdict(list)
    for levels, history in games:
        by_size[len(levels)].append(seconds_to_review(history))
    for size, times in sorted(by_size.items()):
        print(f"{size} players, {len(times)} games: median {median(times):.1f} s, most {max(times):.1f} s")
    for size in (2, 4):
        history = long_game(size)
        print(f"{size} players, {history.state.round} rounds: {seconds_to_review(history):.1f} s")


def measure_calibration(games: Iterator[Played]) -> None:
    """Sample a few positions of each game, and search them as the review's first look does."""
    forecasts: list[tuple[float, float]] = []
    even: list[float] = []
    for levels, history in games:
        won, simulations = winners(history.state), Budget().for_first_look(len(levels), history.position) // 2
        for position in Random(history.position + len(even)).sample(range(history.position), POSITIONS_A_GAME):
            state = history.states[position]
            for seat, chance in enumerate(analyse(view(state, state.mover), simulations, position).chances):
                forecasts.append((chance, (seat in won) / len(won)))
                even.append((1 / len(levels) - forecasts[-1][1]) ** 2)
    print("chance    forecasts  mean   won")
    gap = 0.0
    for decile in range(10):
        if rows := [row for row in forecasts if min(9, int(10 * row[0])) == decile]:
            said, share = (mean(column) for column in zip(*rows, strict=True))
            gap += abs(said - share) * len(rows) / len(forecasts)
            print(f"{10 * decile:3}-{10 * decile + 10:3}%  {len(rows):9}  {said:4.0%}  {share:4.0%}")
    brier = mean((chance - share) ** 2 for chance, share in forecasts)
    print(f"mean gap {100 * gap:.1f} points; Brier score {brier:.3f}, and {mean(even):.3f} for equal chances")


def measure_blunders(games: Iterator[Played]) -> None:
    """Judge each blunder afresh, with other seeds and by the search alone."""
    again: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    accuracies = defaultdict(list)
    for count, (levels, history) in enumerate(games, 1):
        found, simulations = review(history, lambda done, total: None), Budget().for_second_look(len(levels))
        for seat, level in enumerate(levels):
            accuracies[level].append(found.accuracy[seat] or 0)
            reasons.update(turn.reason.kind.value for turn in found.worst(seat) if turn.reason)
        for turn in (turn for turn in found.turns if turn.mark == "blunder"):
            seen = view(history.states[turn.number - 1], turn.seat)
            again[mark_of(judge(seen, parse(turn.played), MORE_WORK * simulations, -turn.number)[0].loss)] += 1
        print(f"after {count} games, {again.total()} blunders are judged as", dict(again.most_common()))
    for level, values in sorted(accuracies.items()):
        print(f"accuracy of {level}: {mean(values):.0f} ({min(values)} to {max(values)}, {len(values)} seats)")
    print("reasons of the worst moves:", dict(reasons.most_common()))


if __name__ == "__main__":
    measures = {"time": measure_time, "calibration": measure_calibration, "blunders": measure_blunders}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("levels", nargs="+", choices=("easy", "medium", "hard", "strong"))
    parser.add_argument("--players", nargs="+", type=int, choices=(2, 3, 4), default=[2])
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--module", choices=tuple(MODULES))
    args = parser.parse_args()
    warm_up()
    print(f"starting and loading the search: {time.process_time():.1f} s")
    measures[args.measure](play_games(args.levels, args.players, args.games, args.seed, args.module))
