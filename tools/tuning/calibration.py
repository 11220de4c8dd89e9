"""Calibrates the network's output, so that a seat that is given 70% wins about 70% of the time."""

from math import log
from random import Random

from games.bots.evaluation import Chances, Evaluation, final_shares, softmax
from games.bots.position import random_deck_order, reveal

from .self_play import play_game

Sample = tuple[list[float], Chances]
"""The seats' strengths in a position, and their shares of the win that followed."""

BANDS = 5


def collect_samples(evaluation: Evaluation, rng: Random, module: str | None, games: int) -> list[Sample]:
    """Play `games` games without deliberate blunders, and return a sample for each position."""
    samples = []
    for _ in range(games):
        *steps, last = play_game(evaluation, rng, module, explore=False)
        shares = final_shares(last.position)
        samples += [(evaluation.strengths(reveal(step.position, random_deck_order(rng))), shares) for step in steps]
    return samples


def best_sharpness(samples: list[Sample]) -> float:
    """Return the factor on strengths that maximises the likelihood of the results."""

    def likelihood(sharpness: float) -> float:
        return sum(won * log(probability + 1e-9) for probability, won in _forecasts(samples, sharpness))

    return max((twentieths / 20 for twentieths in range(10, 41)), key=likelihood)


def reliability(samples: list[Sample], sharpness: float) -> list[tuple[float, float, int]]:
    """Return, for each band of forecasts, their mean, the share of them that won, and their number."""
    bands: list[list[tuple[float, float]]] = [[] for _ in range(BANDS)]
    for probability, won in _forecasts(samples, sharpness):
        bands[min(int(probability * BANDS), BANDS - 1)].append((probability, won))
    return [
        (sum(probability for probability, _ in band) / len(band), sum(won for _, won in band) / len(band), len(band))
        for band in bands
        if band
    ]


def _forecasts(samples: list[Sample], sharpness: float) -> list[tuple[float, float]]:
    return [
        forecast
        for strengths, shares in samples
        for forecast in zip(softmax([sharpness * strength for strength in strengths]), shares, strict=True)
    ]
