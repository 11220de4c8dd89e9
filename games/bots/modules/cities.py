"""Cities, for the bots: a seat has come as far as its nearest city is near, whatever its points."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from games.engine import Hand
from games.engine.gems import COLOURS
from games.engine.modules import Demand, Module
from games.engine.state import WINNING_POINTS

from ..features import NOBLE_DEMANDS
from .base import ModuleModel, Prospects

_USUAL_POINTS = 13  # what most cities ask; only points beyond it count as a lead in the last round
_MAX_DISTANCE = 18
_OUT_OF_REACH = 6  # more points than any card has


class _Route(NamedTuple):
    """Holds what a hand lacks for one city."""

    distance: float  # in points of the base game
    lack: Demand
    colours: list[int]  # those that bring the city nearer


class CitiesModel(ModuleModel):
    def progress(self, hand: Hand) -> int:
        if distance := _routes(self.module, hand)[0].distance:
            return max(0, WINNING_POINTS - ceil(distance))
        return WINNING_POINTS + max(0, hand.points - _USUAL_POINTS)

    def features(self, hand: Hand) -> Sequence[str]:
        nearest, second, third = _routes(self.module, hand)
        lack = nearest.lack
        return [
            f"city: points {lack.points // 2} pairs, cards {min(lack.cards, 6)}",
            f"city: most of a colour {max(*lack.bonuses, lack.other)}",
            *_within("city: half points", ceil(2 * nearest.distance), 2 * _MAX_DISTANCE),
            *_within("city: points", lack.points, _MAX_DISTANCE),
            *_within("city: cards", lack.cards, 12),
            *_within("second city:", ceil(second.distance), _MAX_DISTANCE),
            *_within("third city:", ceil(third.distance / 2), _MAX_DISTANCE // 2),
        ]

    def prospects(self, hand: Hand, noble_demands: Sequence[int]) -> Prospects:
        routes = _routes(self.module, hand)
        demands, points_needed = [0] * len(COLOURS), [_OUT_OF_REACH] * len(COLOURS)
        for distance, lack, colours in routes:
            # A city draws its colours as a noble would, but less if another city is nearer.
            cards = min(lack.cards + int(distance - routes[0].distance), len(NOBLE_DEMANDS) - 1)
            for gem in colours:
                demands[gem] = max(demands[gem], NOBLE_DEMANDS[cards])
            if lack.cards <= 1:
                for gem in colours or COLOURS:
                    points_needed[gem] = min(points_needed[gem], lack.points)
        return Prospects(demands, points_needed)


@lru_cache(maxsize=512)
def _routes(cities: Module, hand: Hand) -> list[_Route]:
    """Return the hand's route to each city, nearest first."""
    routes = []
    for city in cities.objectives.values():
        lack = city.lack(hand)
        colours = [gem for gem in COLOURS if lack.bonuses[gem]] + (city.other_colours(hand) if lack.other else [])
        routes.append(_Route(_distance(lack.points, lack.cards), lack, colours))
    return sorted(routes)


def _distance(points: int, cards: int) -> float:
    """Estimate the effort of gaining both. One purchase can serve both, so the harder of the two counts most."""
    return max(points + cards / 3, points / 2 + cards + 0.5) if cards else points


def _within(name: str, count: int, limit: int) -> list[str]:
    """Encode a count as "within N" for each N from it up, so that near counts share most of their weights."""
    return [f"{name} within {bound}" for bound in range(count, limit)]
