"""The network's inputs for the cities and the trading posts, and what a card of each colour would bring there.

Their numbers follow the base game's, so the base game's weights need no rows for them.
"""

from games.engine import GOLD, GREEN
from games.engine.modules.cities import CITIES_DEALT
from games.engine.state import WINNING_POINTS

from . import board as b
from . import cities, posts
from . import feature_numbers as f
from .compiling import Integers, helper
from .feature_numbers import add_feature

# A hand's prospects have 12 bits for each colour, which describe one more card of that colour.
_NEEDED_BITS, _COLOUR_BITS = 6, 12
_NEVER = 31  # more points than any card has


@helper
def points_needed(prospects: int, bonus: int) -> int:
    """Return the points that a card of this colour needs in order to reach the goal. It may be 0 or less."""
    return (prospects >> _COLOUR_BITS * bonus & 63) - 32


@helper
def objectives_helped(prospects: int, bonus: int) -> int:
    """Return the bits of the posts that such a card opens. With cities: 2 if it helps the nearest, 1 for another."""
    return prospects >> _COLOUR_BITS * bonus + _NEEDED_BITS & 63


@helper
def _prospect(bonus: int, needed: int, helped: int) -> int:
    return (max(-32, min(needed, _NEVER)) + 32 | helped << _NEEDED_BITS) << _COLOUR_BITS * bonus


@helper
def base_prospects(board: Integers, hand: int, noble_colours: int) -> int:
    prospects = 0
    for gem in range(GOLD):
        prospects |= _prospect(gem, WINNING_POINTS - board[hand + b.POINTS] - 3 * (noble_colours >> gem & 1), 0)
    return prospects


@helper
def city_prospects(board: Integers, hand: int) -> int:
    prospects, nearest = 0, cities.nearest_city(board, hand)
    for gem in range(GOLD):
        needed, helped = _NEVER, 0
        for place in range(CITIES_DEALT):
            facts = cities.city_facts(board, place)
            lack = cities.cards_to_city(board, hand, facts, gem)
            if not lack:
                needed = min(needed, b.points_of(facts) - board[hand + b.POINTS])
            if lack < cities.cards_to_city(board, hand, facts, cities.NO_CARD):
                helped = max(helped, 1 + (place == nearest))
        prospects |= _prospect(gem, needed, helped)
    return prospects


@helper
def post_prospects(board: Integers, hand: int, noble_colours: int) -> int:
    prospects = 0
    for gem in range(GOLD):
        noble = noble_colours >> gem & 1
        held = posts.posts_with(board, hand, gem, noble)
        points = board[hand + b.POINTS] + 3 * noble + posts.points_gained(board, hand, held)
        prospects |= _prospect(gem, WINNING_POINTS - points, held - board[hand + b.POSTS])
    return prospects


@helper
def city_features(board: Integers, hand: int, order: int, found: Integers, count: int) -> int:
    """Describe a hand's way to each city: as the way to a noble, which the base game teaches, and then in full."""
    nearest = cities.nearest_city(board, hand)
    if order:
        lead = board[hand + b.POINTS] - board[b.hand_of(board[b.MOVER]) + b.POINTS]
        count = add_feature(found, count, f.POINTS_AHEAD + order * 11 + max(-5, min(lead, 5)) + 5)
    for place in range(CITIES_DEALT):
        facts, row = cities.city_facts(board, place), order * 2 + (place == nearest)
        cards, points = (
            cities.cards_to_city(board, hand, facts, cities.NO_CARD),
            cities.points_to_city(board, hand, facts),
        )
        if not order:
            count = add_feature(found, count, f.CITY + board[b.CITIES + place] - 1)
        count = add_feature(found, count, f.NOBLE_DISTANCE + order * 10 + (min(cards, 9) if cards else 9))
        count = add_feature(found, count, f.CITY_CARDS + row * 13 + cards)
        count = add_feature(found, count, f.CITY_POINTS + row * 18 + points)
        if cards < 5 and points < 9:
            count = add_feature(found, count, f.CITY_NEAR + (order * 5 + cards) * 5 + (points + 1) // 2)
        colours = cities.wanted_colours(board, hand, facts)
        for gem in range(GOLD):
            if colours >> gem & 1:
                lack = b.cost_in(facts, gem) - board[hand + b.BONUSES + gem]
                count = add_feature(found, count, f.CITY_WANTS + (row * 5 + gem) * 4 + max(0, min(lack, 3)))
                if cards <= 5:
                    count = add_feature(found, count, f.NOBLE_WANTS + (order * 5 + cards - 1) * 5 + gem)
    return count


@helper
def post_features(board: Integers, hand: int, order: int, found: Integers, count: int) -> int:
    stage = min(board[hand + b.POINTS] // 4, 3)  # a power is worth less as the game goes on, and points more
    for post in range(1, posts.POST_COUNT + 1):
        lack = 0 if b.holds(board, hand, post) else max(1, posts.cards_to_post(board, hand, post, GOLD))
        row = order * posts.POST_COUNT + post - 1
        count = add_feature(found, count, f.POST_DISTANCE + row * 6 + lack)
        if lack < 2:
            count = add_feature(found, count, f.POST_AT_STAGE + (row * 2 + lack) * 4 + stage)
    if board[hand + b.NOBLES_HELD]:
        count = add_feature(found, count, f.HAS_NOBLE + order * 6 + min(board[hand + b.BONUSES + GREEN], 5))
    return count


@helper
def card_module_features(
    board: Integers, order: int, points: int, turns: int, helped: int, found: Integers, count: int
) -> int:
    if board[b.MODULE] == b.WITH_CITIES:
        return add_feature(
            found, count, f.HELPS_CITY + ((order * 3 + helped) * 5 + turns) * 3 + min((points + 1) // 2, 2)
        )
    for post in range(1, posts.POST_COUNT + 1):
        if helped >> post & 1:
            count = add_feature(found, count, f.OPENS_POST + (order * posts.POST_COUNT + post - 1) * 5 + turns)
    return count
