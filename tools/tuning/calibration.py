"""Turning strengths into chances that mean what they say."""

from math import log
from random import Random

from games.bots.evaluation import Chances, Evaluation, result, softmax
from games.bots.position import guess, reveal

from .self_play import play_game

Sample = tuple[list[float], Chances]
"""The seats' strengths in a position, and their shares of the win that followed."""

BANDS = 5


def samples(evaluation: Evaluation, chance: Random, games: int) -> list[Sample]:
    found = []
    for _ in range(games):
        *steps, last = play_game(evaluation, chance, explore=False)
        shares = result(last.position)
        found += [(evaluation.strengths(reveal(step.position, guess(chance))), shares) for step in steps]
    return found


def best_sharpness(found: list[Sample]) -> float:
    """The factor on strengths under which the results were likeliest."""

    def likelihood(sharpness: float) -> float:
        return sum(won * log(given + 1e-9) for given, won in _forecasts(found, sharpness))

    return max((twentieths / 20 for twentieths in range(10, 41)), key=likelihood)


def reliability(found: list[Sample], sharpness: float) -> list[tuple[float, float, int]]:
    """For each band of forecasts: their mean, the share of them that won, and their number."""
    bands: list[list[tuple[float, float]]] = [[] for _ in range(BANDS)]
    for given, won in _forecasts(found, sharpness):
        bands[min(int(given * BANDS), BANDS - 1)].append((given, won))
    return [
        (sum(given for given, _ in band) / len(band), sum(won for _, won in band) / len(band), len(band))
        for band in bands
        if band
    ]


def _forecasts(found: list[Sample], sharpness: float) -> list[tuple[float, float]]:
    return [
        forecast
        for strengths, shares in found
        for forecast in zip(softmax([sharpness * strength for strength in strengths]), shares, strict=True)
    ]
