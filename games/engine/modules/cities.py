"""Cities: three of them lie out in place of the nobles, and meeting one ends the game in place of 15 points."""

from collections.abc import Mapping
from functools import cached_property
from random import Random
from types import MappingProxyType

from ..hand import Hand
from ..refusals import BadSetup
from .base import Module
from .demand import Demand

CITIES_DEALT = 3
CITIES: Mapping[int, Demand] = MappingProxyType(
    {
        1: Demand((2, 1, 1, 2, 2, 0), points=14),
        2: Demand((2, 2, 2, 2, 2, 0), points=13),
        3: Demand(other=6, points=12),
        4: Demand(other=5, points=15),
        5: Demand((4, 0, 0, 3, 0, 0), points=13),
        6: Demand((3, 4, 0, 0, 0, 0), points=13),
        7: Demand((3, 3, 0, 3, 3, 0), points=11),
        8: Demand((3, 0, 3, 3, 3, 0), points=11),
        9: Demand((0, 0, 4, 0, 0, 0), other=4, points=14),
        10: Demand((0, 3, 4, 0, 0, 0), points=13),
        11: Demand((0, 0, 3, 0, 4, 0), points=13),
        12: Demand((0, 0, 0, 4, 3, 0), points=13),
        13: Demand((1, 1, 1, 1, 1, 0), points=16),
        14: Demand(points=17),
    }
)
_TILES = tuple((city, city + 1) for city in CITIES if city % 2)  # a tile has a city on each side


class Cities(Module):
    name = "cities"
    has_nobles = False
    ending = "city"
    goal_points = None

    def draw_cities(self, chance: Random) -> tuple[int, ...]:
        return tuple(chance.choice(tile) for tile in chance.sample(_TILES, CITIES_DEALT))

    def lay_out(self, cities: tuple[int, ...]) -> tuple[int, ...]:
        if len(cities) != CITIES_DEALT:
            raise BadSetup(f'these rules deal {CITIES_DEALT} "cities", and the deal has {len(cities)}')
        if len(set(cities)) != CITIES_DEALT or not CITIES.keys() >= set(cities):
            raise BadSetup(f"the deal's cities must be different numbers from 1 to {len(CITIES)}")
        for front, back in _TILES:
            if front in cities and back in cities:
                raise BadSetup(f"cities {front} and {back} are the two sides of one tile, so only one can be dealt")
        return cities

    def reached_goal(self, hand: Hand) -> bool:
        return any(demand.is_met_by(hand) for demand in self.objectives.values())

    @cached_property
    def objectives(self) -> Mapping[int, Demand]:
        return {city: CITIES[city] for city in self.laid_out}
