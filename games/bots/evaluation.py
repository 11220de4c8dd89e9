"""How likely each seat is to win: a small neural network gives each a strength, and a softmax compares them.

The network has one hidden layer. It works in whole numbers, all its units side by side in one long integer.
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
"""For each seat of a position. They add up to 1."""

_Seen = TypeVar("_Seen")

FEATURE_SCALE = 512
OUTPUT_SCALE = 256
_BITS = 32  # for each unit
_HALF = 1 << _BITS - 1
_DOUBT = 0.08  # the weight of an even split in a game that goes on, so that no lead is as good as a win
_PERSISTENCE = 0.12  # the weight of a flatter forecast, so that a bot far ahead or behind still tries
_HASTE = 0.04  # the same in a finished game, at most: it grows with the rounds, so that a sooner win is better


class Weights(TypedDict):
    """What tools/tune_bots.py writes."""

    sharpness: float  # strengths times this give calibrated chances
    outputs: list[list[int]]  # for a seat that moves before some rival, and for one that waits for all
    features: dict[str, list[int]]


class Evaluation:
    def __init__(self, weights: Weights) -> None:
        vectors = {name: _side_by_side(vector) for name, vector in weights["features"].items()}
        units = len(weights["outputs"][0])
        self._survey = Accumulator(lambda name: vectors.get(name, 0))
        self._outputs = [_side_by_side(vector[::-1]) for vector in weights["outputs"]]
        self._halves = _side_by_side([_HALF] * units)
        self._last_unit = _BITS * (units - 1)
        self._sharpness = weights["sharpness"]

    def chances(self, position: Position) -> Chances:
        """What the bots go by: drawn toward even, so that moves still differ when the game is all but decided."""
        if position.over:
            return result(position, _HASTE * min(position.round, 60) / 60, points_scale=100)
        strengths = self.strengths(position)
        odds, flat_odds = list(map(exp, strengths)), [exp(strength / 4) for strength in strengths]
        weight, flat_weight = (1 - _DOUBT - _PERSISTENCE) / sum(odds), _PERSISTENCE / sum(flat_odds)
        even = _DOUBT / len(odds)
        return [even + weight * sharp + flat_weight * flat for sharp, flat in zip(odds, flat_odds, strict=True)]

    def calibrated(self, position: Position) -> Chances:
        """What people are shown: in self-play, a seat that is given 70% wins about 70% of the time."""
        if position.over:
            return result(position)
        return softmax([self._sharpness * strength for strength in self.strengths(position)])

    def strengths(self, position: Position) -> list[float]:
        return for_each_seat(position, self._strength)

    def _strength(self, position: Position, seat: int, waits: bool, rival_points: int) -> float:
        # Adding a half sets the top bit of each unit that is not negative; the mask made from it keeps only those.
        raised = self._survey.of(position, seat, waits, rival_points) + self._halves
        tops = raised & self._halves
        hidden = raised & (tops - (tops >> _BITS - 1))
        # With the outputs reversed, the middle of the product is the dot product.
        output = ((hidden * self._outputs[waits] >> self._last_unit) + _HALF & 2 * _HALF - 1) - _HALF
        return output / (FEATURE_SCALE * OUTPUT_SCALE)


def for_each_seat(position: Position, look: Callable[[Position, int, bool, int], _Seen]) -> list[_Seen]:
    """Call `look` as `Survey.of` is called."""
    points = [seat.points for seat in position.seats]
    *_, second, best = sorted(points)
    waiting = (position.mover - 1) % len(points)
    return [look(position, seat, seat == waiting, second if own == best else best) for seat, own in enumerate(points)]


def result(position: Position, margin_weight: float = 0, points_scale: float = 4) -> Chances:
    """Each seat's share of the win in a finished game, blended with a share that grows with its points."""
    won, by_points = winners(position), softmax([seat.points / points_scale for seat in position.seats])
    return [
        (1 - margin_weight) * (seat in won) / len(won) + margin_weight * share for seat, share in enumerate(by_points)
    ]


def softmax(strengths: Sequence[float]) -> Chances:
    odds = list(map(exp, strengths))
    total = sum(odds)
    return [each / total for each in odds]


@cache
def tuned() -> Evaluation:
    return Evaluation(json.loads(files(__package__).joinpath("weights.json").read_bytes()))


def _side_by_side(vector: Sequence[int]) -> int:
    return sum(number << _BITS * unit for unit, number in enumerate(vector))
