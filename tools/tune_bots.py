"""Tune the bots' evaluation by self-play. From the project's folder, with numpy: python -m tools.tune_bots

A module's weights are tuned from the base game's: add --module cities --resume games/bots/weights.json
"""

import json
from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from random import Random
from statistics import mean

from tqdm import tqdm, trange

from games.bots.evaluation import Evaluation, Weights, weights_file
from games.engine.modules import MODULES
from tools.tuning.calibration import best_sharpness, collect_samples, reliability
from tools.tuning.network import Network
from tools.tuning.self_play import play_game
from tools.tuning.training import TrainingSet, train_epoch, training_sets_from

BOTS_FOLDER = Path(__file__).parent.parent / "games" / "bots"
MAX_GAMES_PER_GENERATION = 160  # the first few generations have fewer, as play then improves quickly
REPLAY_SHARE = 0.6  # the most recent share of the generations, whose games are still trained on
REPLAYED_GENERATIONS = 18  # generations of games trained on after each new one
LEARNING_RATES = (0.0025, 0.0005)  # at the start and at the end
TRACE_DECAYS = (0.85, 0.6)  # lambda of TD(lambda), at the start and at the end


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--module", choices=list(MODULES), help="default: the base game")
    parser.add_argument("--generations", type=int, default=75)
    parser.add_argument("--calibration-games", type=int, default=300, help="to fit on, and as many to check on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", type=Path, help="weights to start from, in place of random ones")
    parser.add_argument("--out", type=Path, help="written anew after each generation; default: the bots' own")
    args = parser.parse_args()

    network, rng, out = Network(args.seed), Random(args.seed), args.out or BOTS_FOLDER / weights_file(args.module)
    if args.resume:
        network.resume(json.loads(args.resume.read_bytes()))
    train(network, rng, args.module, args.generations, out)
    save(network.weights(calibrate(Evaluation(network.weights()), rng, args.module, args.calibration_games)), out)


def train(network: Network, rng: Random, module: str | None, generations: int, out: Path) -> None:
    """Alternate self-play and training, saving the weights to `out` after each generation."""
    replay_buffer: deque[list[TrainingSet]] = deque()
    for generation in trange(generations, unit="generation", disable=None):
        evaluation = Evaluation(network.weights())
        count = min(MAX_GAMES_PER_GENERATION, 30 + 15 * generation)
        games = [play_game(evaluation, rng, module) for _ in range(count)]
        replay_buffer.append(training_sets_from(network, games))
        while len(replay_buffer) > 2 + REPLAY_SHARE * generation:
            replay_buffer.popleft()
        rate, trace_decay = (
            first + (last - first) * generation / generations for first, last in (LEARNING_RATES, TRACE_DECAYS)
        )
        for _ in range(3):
            chosen = [replay_buffer[-1], *rng.choices(replay_buffer, k=REPLAYED_GENERATIONS // 3 - 1)]
            train_epoch(
                network, [training_set for training_sets in chosen for training_set in training_sets], trace_decay, rate
            )
        save(network.weights(), out)
        tqdm.write(f"generation {generation + 1}: {mean(game[-1].position.round for game in games):.1f} rounds a game")


def calibrate(evaluation: Evaluation, rng: Random, module: str | None, games: int) -> float:
    """Fit and return the sharpness, and print how reliable its forecasts are on other games."""
    sharpness = best_sharpness(collect_samples(evaluation, rng, module, games))
    print(f"sharpness {sharpness}; in {games} other games:")
    for forecast, won, count in reliability(collect_samples(evaluation, rng, module, games), sharpness):
        print(f"  given {forecast:.0%}, won {won:.0%} ({count} forecasts)")
    return sharpness


def save(weights: Weights, path: Path) -> None:
    """Write the weights as JSON, one feature a line."""
    path.write_text(json.dumps(weights, separators=(",", ":")).replace('],"', '],\n"') + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
