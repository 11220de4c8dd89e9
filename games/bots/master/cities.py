"""The rules of Cities on a board, and how far a hand is from the cities."""

import numpy as np

from games.engine import CITIES, GOLD
from games.engine.modules.cities import CITIES_DEALT
from games.engine.state import WINNING_POINTS

from . import board as b
from .compiling import Integers, helper

CITY_COUNT = len(CITIES)
_OTHER_SHIFT = 15  # where a card's facts have its bonus
_FACTS = np.array(
    [0, *(b.packed(city.bonuses) | city.other << _OTHER_SHIFT | city.points << 18 for city in CITIES.values())]
)
NO_CARD = -1


@helper
def city_facts(board: Integers, place: int) -> int:
    facts: int = _FACTS[board[b.CITIES + place]]
    return facts


@helper
def cards_to_city(board: Integers, hand: int, facts: int, bonus: int) -> int:
    """Return how many cards a hand lacks for a city, after one more of the colour `bonus`, unless that is NO_CARD."""
    lack, most = 0, 0
    for gem in range(GOLD):
        held = board[hand + b.BONUSES + gem] + (gem == bonus)
        if b.cost_in(facts, gem):
            lack += max(0, b.cost_in(facts, gem) - held)
        else:
            most = max(most, held)
    return lack + max(0, (facts >> _OTHER_SHIFT & 7) - most)


@helper
def points_to_city(board: Integers, hand: int, facts: int) -> int:
    lack: int = b.points_of(facts) - board[hand + b.POINTS]
    return max(0, lack)


@helper
def wanted_colours(board: Integers, hand: int, facts: int) -> int:
    """Return a bit for each colour in which a card brings the hand nearer to a city."""
    lack, colours = cards_to_city(board, hand, facts, NO_CARD), 0
    for gem in range(GOLD if lack else 0):
        colours |= (cards_to_city(board, hand, facts, gem) < lack) << gem
    return colours


@helper
def nearest_city(board: Integers, hand: int) -> int:
    """Return the place of the city that the hand is nearest to."""
    nearest, least = 0, 1000
    for place in range(CITIES_DEALT):
        distance = _distance(board, hand, city_facts(board, place))
        if distance < least:
            nearest, least = place, distance
    return nearest


@helper
def progress(board: Integers, hand: int) -> int:
    """Return the points with which a hand would be about as near the end of a base game."""
    points: int = board[hand + b.POINTS]
    distance = _distance(board, hand, city_facts(board, nearest_city(board, hand)))
    return max(0, WINNING_POINTS - max(1, (distance + 3) // 6)) if distance else max(WINNING_POINTS, points)


@helper
def _distance(board: Integers, hand: int, facts: int) -> int:
    """Measure in sixths of a point. A card counts as 1.5 points, and the same purchases mostly bring both."""
    points, cards = 6 * points_to_city(board, hand, facts), 9 * cards_to_city(board, hand, facts, NO_CARD)
    return max(points, cards) + min(points, cards) // 3
