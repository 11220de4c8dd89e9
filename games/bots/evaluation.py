"""Estimates each seat's chance of winning: a small neural network scores each seat, and a softmax compares them.

The network has one hidden layer. For speed it uses integer arithmetic, with all its units packed into one long integer.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from math import exp
from typing import TypedDict, TypeVar

from .accumulator import Accumulator
from .position import Position, winners

Chances = list[float]
"""Each seat's probability of winning. They add up to 1."""

_Result = TypeVar("_Result")

FEATURE_SCALE = 512
OUTPUT_SCALE = 256
_UNIT_BITS = 32
_HALF = 1 << _UNIT_BITS - 1
# The weights of what `Evaluation.chances` blends into its estimate.
_EVEN_WEIGHT = 0.08  # an even split, in an unfinished game, so that no lead is as good as a win
_FLAT_WEIGHT = 0.12  # a flatter forecast, so that a bot far ahead or behind still tries
_MAX_MARGIN_WEIGHT = 0.04  # a split by points, in a finished game; it grows by round, so an earlier win is better


class Weights(TypedDict):
    """Describes weights.json and each module's JSON file, which tools/tune_bots.py writes."""

    sharpness: float  # strengths times this give calibrated chances
    outputs: list[list[int]]  # for a seat that moves before some rival, and for one that moves last
    features: dict[str, list[int]]


class Evaluation:
    """Evaluates positions with one set of network weights."""

    def __init__(self, weights: Weights) -> None:
        vectors = {name: _pack_vector(vector) for name, vector in weights["features"].items()}
        units = len(weights["outputs"][0])
        self._accumulator = Accumulator(lambda name: vectors.get(name, 0))
        self._outputs = [_pack_vector(vector[::-1]) for vector in weights["outputs"]]
        self._halves = _pack_vector([_HALF] * units)
        self._last_unit = _UNIT_BITS * (units - 1)
        self._sharpness = weights["sharpness"]

    def chances(self, position: Position) -> Chances:
        """Return the win chances that bots use. They are flattened, so that moves still differ in a one-sided game."""
        if position.over:
            return final_shares(position, _MAX_MARGIN_WEIGHT * min(position.round, 60) / 60, points_scale=100)
        strengths = self.strengths(position)
        odds, flat_odds = list(map(exp, strengths)), [exp(strength / 4) for strength in strengths]
        weight, flat_weight = (1 - _EVEN_WEIGHT - _FLAT_WEIGHT) / sum(odds), _FLAT_WEIGHT / sum(flat_odds)
        even = _EVEN_WEIGHT / len(odds)
        return [even + weight * sharp + flat_weight * flat for sharp, flat in zip(odds, flat_odds, strict=True)]

    def calibrated(self, position: Position) -> Chances:
        """Return the win chances shown to people. In self-play, a seat given 70% wins about 70% of the time."""
        if position.over:
            return final_shares(position)
        return softmax([self._sharpness * strength for strength in self.strengths(position)])

    def strengths(self, position: Position) -> list[float]:
        """Return the network's raw output (a logit) for each seat."""
        return for_each_seat(position, self._strength)

    def _strength(self, position: Position, seat: int, moves_last: bool, rival_progress: int) -> float:
        # ReLU on all units at once: adding _HALF sets the top bit of each non-negative unit, and a mask keeps those.
        raised = self._accumulator.sum_weights(position, seat, moves_last, rival_progress) + self._halves
        tops = raised & self._halves
        hidden = raised & (tops - (tops >> _UNIT_BITS - 1))
        # With the outputs reversed, the middle of the product is the dot product.
        output = ((hidden * self._outputs[moves_last] >> self._last_unit) + _HALF & 2 * _HALF - 1) - _HALF
        return output / (FEATURE_SCALE * OUTPUT_SCALE)


def for_each_seat(position: Position, evaluate: Callable[[Position, int, bool, int], _Result]) -> list[_Result]:
    """Call `evaluate(position, seat, moves_last, rival_progress)` for each seat, and return the results."""
    progress = [seat.progress for seat in position.seats]
    *_, second, best = sorted(progress)
    last_to_move = (position.mover - 1) % len(progress)
    return [
        evaluate(position, seat, seat == last_to_move, second if own == best else best)
        for seat, own in enumerate(progress)
    ]


def final_shares(position: Position, margin_weight: float = 0, points_scale: float = 4) -> Chances:
    """Return each seat's share of the win in a finished game, blended by `margin_weight` with a share by progress."""
    won, by_points = winners(position), softmax([seat.progress / points_scale for seat in position.seats])
    return [
        (1 - margin_weight) * (seat in won) / len(won) + margin_weight * share for seat, share in enumerate(by_points)
    ]


def softmax(strengths: Sequence[float]) -> Chances:
    odds = list(map(exp, strengths))
    total = sum(odds)
    return [each / total for each in odds]


@cache
def trained_evaluation(module: str | None = None) -> Evaluation:
    """Return the evaluation with the trained weights of a module, or of the base game."""
    return Evaluation(json.loads(files(__package__).joinpath(weights_file(module)).read_bytes()))


def weights_file(module: str | None) -> str:
    """Return the path, within this package, of a module's weights or the base game's."""
    return f"modules/{module}.json" if module else "weights.json"


def _pack_vector(vector: Sequence[int]) -> int:
    """Pack a vector into one integer, 32 bits a component."""
    return sum(number << _UNIT_BITS * unit for unit, number in enumerate(vector))
