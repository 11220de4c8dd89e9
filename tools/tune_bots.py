"""Tune the bots' evaluation by self-play. From the project's folder, with numpy: python -m tools.tune_bots"""

import json
from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from random import Random
from statistics import mean

from tqdm import tqdm, trange

from games.bots.evaluation import Evaluation, Weights
from tools.tuning.calibration import best_sharpness, reliability, samples
from tools.tuning.lessons import Lesson, lessons_from, study
from tools.tuning.network import Network
from tools.tuning.self_play import play_game

WEIGHTS = Path(__file__).parent.parent / "games" / "bots" / "weights.json"
GAMES = 160  # in a generation; the first few have fewer, as play then improves quickly
KEPT = 0.6  # the latest share of the generations, whose games are still studied
STUDIED = 18  # kept generations gone through after each new one
RATES = (0.0025, 0.0005)  # at the start and at the end
TRACES = (0.85, 0.6)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=75)
    parser.add_argument("--calibration-games", type=int, default=300, help="to fit on, and as many to check on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", type=Path, help="weights to start from, in place of random ones")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="written anew after each generation")
    given = parser.parse_args()

    network, chance = Network(given.seed), Random(given.seed)
    if given.resume:
        network.resume(json.loads(given.resume.read_bytes()))
    train(network, chance, given.generations, given.out)
    save(network.weights(calibrate(Evaluation(network.weights()), chance, given.calibration_games)), given.out)


def train(network: Network, chance: Random, generations: int, out: Path) -> None:
    kept: deque[list[Lesson]] = deque()
    for generation in trange(generations, unit="generation", disable=None):
        evaluation = Evaluation(network.weights())
        games = [play_game(evaluation, chance) for _ in range(min(GAMES, 30 + 15 * generation))]
        kept.append(lessons_from(network, games))
        while len(kept) > 2 + KEPT * generation:
            kept.popleft()
        rate, trace = (first + (last - first) * generation / generations for first, last in (RATES, TRACES))
        for _ in range(3):
            chosen = [kept[-1], *chance.choices(kept, k=STUDIED // 3 - 1)]
            study(network, [lesson for lessons in chosen for lesson in lessons], trace, rate)
        save(network.weights(), out)
        tqdm.write(f"generation {generation + 1}: {mean(game[-1].position.round for game in games):.1f} rounds a game")


def calibrate(evaluation: Evaluation, chance: Random, games: int) -> float:
    sharpness = best_sharpness(samples(evaluation, chance, games))
    print(f"sharpness {sharpness}; in {games} other games:")
    for given, won, count in reliability(samples(evaluation, chance, games), sharpness):
        print(f"  given {given:.0%}, won {won:.0%} ({count} forecasts)")
    return sharpness


def save(weights: Weights, path: Path) -> None:
    """As JSON with a feature a line."""
    path.write_text(json.dumps(weights, separators=(",", ":")).replace('],"', '],\n"') + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
