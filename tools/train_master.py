"""Trains the master bot's network by self-play, from random weights or from earlier ones.

`python -m tools.train_master FOLDER` writes FOLDER/weights.npz, which goes into games/bots/master/, and a copy after
each stage. With --module it writes that module's file. It needs PyTorch. To use a GPU it also needs numba-cuda, whose
release 0.30 needs numpy below 2.5. Without a GPU it works, but hundreds of times slower.
"""

import argparse
import math
import time
from pathlib import Path
from random import Random

import torch

from games.bots.master import board as b
from games.bots.master.network import weights_file
from games.engine.modules import MODULES
from tools.master.judging import judge_of
from tools.master.kernels import DEVICE
from tools.master.learning import Learner, Replay
from tools.master.model import Model
from tools.master.self_play import SelfPlay, Turn, match, openings

_TABLES = (2,) * 8 + (3, 4)  # larger tables play longer, so they give a third of the positions
_REUSE = 4  # how often a position is trained on, on average
_TURNS_OF_A_GAME = 60
_TURNS_KEPT = 400  # of every game in progress, to learn from
_MATCH_SIMULATIONS = 32
_REPORT_SECONDS = 20


def main() -> None:
    options = _parse_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.set_float32_matmul_precision("high")
    rng = Random(options.seed)
    model = (Model.load(options.start) if options.start else Model()).to(DEVICE)
    training, two_players = _Training(model, options, rng), openings(1_000, (2,), options.module, rng)
    for stage in range(1, options.stages + 1):
        earlier = judge_of(model)
        training.run_until(stage / options.stages)
        model.save(options.folder / f"stage-{stage}.npz")
        model.save(options.folder / weights_file(options.module))
        score = match(judge_of(model), earlier, options.match_games, _MATCH_SIMULATIONS, two_players)
        print(f"Stage {stage} scores {score:.1%} against the one before.", flush=True)


class _Training:
    """Plays and learns at once, with a schedule that goes by the clock."""

    def __init__(self, model: Model, options: argparse.Namespace, rng: Random) -> None:
        self._options, self._player = options, judge_of(model)
        self._learner, self._replay = Learner(model, options.batch), Replay(options.games * _TURNS_KEPT)
        self._play = SelfPlay(options.games, options.simulations, openings(10_000, _TABLES, options.module, rng))
        for turn in range(_TURNS_OF_A_GAME):  # so that the games are not all at the same stage
            self._play.play_turn(self._player, 2, explore=True)
            self._play.restart(torch.arange(options.games, device=DEVICE) % _TURNS_OF_A_GAME == turn)
        self._began = self._reported = time.monotonic()
        self._games, self._steps, self._steps_owed, self._simulations = 0, 0, 0.0, 0
        self._losses = torch.zeros(3, device=DEVICE)

    def run_until(self, share_of_time: float) -> None:
        while self._progress() < share_of_time:
            least = 0.6 if self._options.start else 0.12  # a weak network learns faster from many shallow searches
            self._simulations = round(self._options.simulations * min(1, least + 1.1 * self._progress()))
            turn = self._play.play_turn(self._judge_and_learn, self._simulations, explore=True)
            self._replay.add(turn)
            self._player = judge_of(self._learner.model)
            self._games += int(turn.over.sum())
            if time.monotonic() > self._reported + _REPORT_SECONDS:
                self._report(turn)

    def _progress(self) -> float:
        return (time.monotonic() - self._began) / (60 * self._options.minutes)

    @torch.enable_grad()
    def _judge_and_learn(self, inputs: torch.Tensor) -> torch.Tensor:
        """Judge the search's leaves. Steps of learning go in between, while the processor would wait for the GPU."""
        if self._replay.added:
            self._steps_owed += _REUSE * self._options.games / self._options.batch / (self._simulations + 1)
        while self._steps < self._steps_owed:
            self._steps += 1
            share = min(1, self._steps / 300) * (0.505 + 0.495 * math.cos(math.pi * self._progress()))
            self._losses.lerp_(self._learner.step(self._replay, self._options.rate * share), 0.01)
        return self._player(inputs)

    def _report(self, turn: Turn) -> None:
        self._reported = time.monotonic()
        rounds = turn.boards[turn.over & (turn.boards[:, b.PLAYERS] == 2), b.ROUND].float().mean()
        entropy = -torch.xlogy(turn.policy.float(), turn.policy.float()).sum(1).mean()
        print(
            f"{self._reported - self._began:.0f} s: {self._games:,} games, {self._replay.added:,} positions, "
            f"{rounds:.1f} rounds for two, entropy {entropy:.2f}, losses",
            *(f"{loss:.4f}" for loss in self._losses.tolist()),
            flush=True,
        )


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--module", choices=MODULES, help="train for this module, best with --start")
    parser.add_argument("--minutes", type=float, default=20, help="for all stages")
    parser.add_argument("--stages", type=int, default=8, help="each ends with a match against the one before")
    parser.add_argument("--games", type=int, default=32_768 if DEVICE == "cuda" else 256, help="played at once")
    parser.add_argument("--simulations", type=int, default=200, help="a move, in the later stages")
    parser.add_argument("--batch", type=int, default=8_192 if DEVICE == "cuda" else 256, help="positions a step")
    parser.add_argument("--rate", type=float, default=1.5e-3, help="the highest learning rate")
    parser.add_argument("--match-games", type=int, default=4_096 if DEVICE == "cuda" else 200, help="in each match")
    parser.add_argument("--seed", type=int, default=1, help="of the deals and the noise")
    return parser.parse_args()


if __name__ == "__main__":
    main()
