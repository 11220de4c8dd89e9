"""The first layer of the evaluation network: sums the weights of all the features of one seat.

A search evaluates thousands of seats a move, so this is optimised in two ways. Facts about all 90 cards are computed at
once, in one long integer that has a 32-bit word for each card. And the sum for each combination of facts is cached.
The `features` module explains what each fact means.
"""

import sys
from array import array
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache, partial
from typing import Generic, NamedTuple, TypeVar

from games.engine import CARDS, GOLD, NOBLES, Card
from games.engine.gems import COLOURS
from games.engine.state import WINNING_POINTS

from . import features
from .features import STAGES
from .packed_piles import Pile, beyond, pack, size, unpack
from .position import Position
from .successors import MAX_RESERVES

# The bit offset of each fact in a card's word. An empty place or a hidden card has a word of 0.
_LACK, _REPEATS, _BLOCKED, _GOLD, _POINTS = 0, 4, 8, 12, 15
_STAGE, _WINS, _NOBLE_DEMAND, _CARD_DEMAND, _CARD = 18, 21, 22, 25, 27
_PRICE, _EXCESS = _LACK, _REPEATS  # the same bits, in the words that describe prices
_CARD_NUMBERS = (*range(len(CARDS) + 1), -3, -2, -1)  # a hidden card's negative number indexes from the end
_NOBLE_DEMAND_LEVELS = (0, 4, 3, 2, 2, 1, 1, 0, 0, 0)  # indexed by how many cards a noble still needs
_COMPLETES_A_NOBLE = _NOBLE_DEMAND_LEVELS[1]
_NOBLE_POINTS = 3
_CARD_DEMAND_LEVELS = (0, 1, 1, 2, 2, *[3] * 251)  # indexed by how many valuable cards have a high cost in a colour
_HIGH_COST = 4  # tokens of one colour

_Facts = TypeVar("_Facts", bound=Hashable)
_Numbers = tuple[int, ...]


class _Cache(dict[_Facts, int], Generic[_Facts]):
    """Caches a one-argument function in a dict, so that a hit runs no Python code. It is cleared when full."""

    MAX_SIZE = 100_000

    def __init__(self, compute: Callable[[_Facts], int]) -> None:
        self._compute = compute

    def __missing__(self, facts: _Facts) -> int:
        if len(self) >= self.MAX_SIZE:
            self.clear()
        self[facts] = answer = self._compute(facts)
        return answer


class _TokenFreePart(NamedTuple):
    """Holds the part of a seat's evaluation that does not depend on tokens, so that all takes can share it."""

    total: int  # the sum of the weights so far
    words: int  # the packed facts about each card
    colours: _Numbers  # the packed arguments of `features.colour`, for each colour
    reserved: _Numbers  # the reserved cards that are evaluated
    stage: int


class Accumulator:
    """Sums a seat's feature weights. `weight` maps a feature's name to an integer, which may pack a whole vector."""

    def __init__(self, weight: Callable[[str], int]) -> None:
        def total(names: Iterable[str]) -> int:
            return sum(map(weight, names))

        def cached_total(describe: Callable[[int], Iterable[str]]) -> Callable[[int], int]:
            return _Cache[int](lambda word: total(describe(word))).__getitem__

        self._table_distance = cached_total(partial(_distance_features, False))
        self._reserved_distance = cached_total(partial(_distance_features, True))
        self._table_price = cached_total(partial(_price_features, False))
        self._reserved_price = cached_total(partial(_price_features, True))
        self._colour = cached_total(lambda facts: features.colour(*facts.to_bytes(5)))
        self._noble = cache(lambda *facts: total(features.noble(*facts)))
        self._points_and_cards = cache(lambda *facts: total(features.points_and_cards(*facts)))
        self._token_counts = cache(lambda *facts: total(features.token_counts(*facts)))
        self._race = cache(lambda *facts: total(features.race(*facts)))
        self._token_free_part = lru_cache(maxsize=512)(self._compute_token_free_part)
        self._owned_cards_part = lru_cache(maxsize=512)(self._compute_owned_cards_part)

    def sum_weights(self, position: Position, seat: int, moves_last: bool, rival_points: int) -> int:
        """Return the sum of the weights of `seat`'s features. `moves_last` means that every rival moves before it."""
        rules, bank, table, _, _, nobles, seats, mover, _, _, _, _ = position
        tokens, bonuses, points, all_reserved = seats[seat]
        total, words, colours, reserved, stage = self._token_free_part(bonuses, points, all_reserved, table, nobles)
        held, spendable, piles = unpack(tokens), unpack(tokens + bonuses), unpack(bank)
        for gem in COLOURS:
            words += _lack_words(gem, spendable[gem], piles[gem])
            total += self._colour(colours[gem] | held[gem] << 24 | piles[gem] << 16)
        word_of = _unpack_words(words + _GOLD_WORDS[held[GOLD]]).__getitem__
        total += sum(map(self._table_distance, map(word_of, table)))
        if reserved:
            total += sum(map(self._reserved_distance, map(word_of, reserved)))
        may_reserve = len(all_reserved) < (rules.reserve_limit or MAX_RESERVES)
        total += self._race(points, rival_points, moves_last, seat >= mover, len(seats), may_reserve)
        return total + self._token_counts(sum(held), held[GOLD], stage)

    def _compute_token_free_part(
        self, bonuses: Pile, points: int, reserved: _Numbers, table: _Numbers, nobles: _Numbers
    ) -> _TokenFreePart:
        total, words, price_of, noble_demands, stage = self._owned_cards_part(bonuses, points, nobles)
        total += self._points_and_cards(points, size(bonuses), len(reserved))
        if len(reserved) > MAX_RESERVES:  # training never saw more, so only the cheapest count
            reserved = tuple(sorted(reserved, key=lambda card: price_of(card) & 15 if card > 0 else 15)[:MAX_RESERVES])
        total += sum(map(self._table_price, map(price_of, table)))
        total += sum(map(self._reserved_price, map(price_of, reserved)))
        high_costs = unpack(sum(map(_HIGH_COST_COLOURS.__getitem__, table + reserved + reserved)))
        owned, colours = unpack(bonuses), []
        for gem in COLOURS:
            demand = _CARD_DEMAND_LEVELS[high_costs[gem]]
            words += _CARD_DEMAND_WORDS[gem][demand]
            colours.append(owned[gem] << 32 | noble_demands[gem] << 8 | demand)
        return _TokenFreePart(total, words, tuple(colours), reserved, stage)

    def _compute_owned_cards_part(
        self, bonuses: Pile, points: int, nobles: _Numbers
    ) -> tuple[int, int, Callable[[int], int], list[int], int]:
        """Compute the part of `_TokenFreePart` that does not depend on the face-up or reserved cards either."""
        points = min(points, WINNING_POINTS)
        stage, total, noble_demands = STAGES[points], 0, [0] * len(COLOURS)
        for noble in nobles:
            lack = unpack(beyond(_NOBLE_COSTS[noble], bonuses))
            total += self._noble(sum(lack), max(lack), stage)
            noble_demand = _NOBLE_DEMAND_LEVELS[sum(lack)]
            noble_demands = [
                noble_demand if missing and noble_demand > highest else highest
                for highest, missing in zip(noble_demands, lack, strict=False)
            ]
        words = prices = _base_words(stage)
        for gem, owned in zip(COLOURS, unpack(bonuses), strict=False):
            words += _reward_words(gem, noble_demands[gem], points)
            prices += _price_words(gem, owned)
        return total, words, _unpack_words(prices).__getitem__, noble_demands, stage


# Packing facts into a word for each card


def _pack_words(word: Callable[[Card], int]) -> int:
    """Pack `word(card)` for every card into one integer, 32 bits a card."""
    return int.from_bytes(array("I", [word(CARDS[card]) if card > 0 else 0 for card in _CARD_NUMBERS]), sys.byteorder)


@cache
def _base_words(stage: int) -> int:
    """Pack each card's points and the seat's stage."""
    return _pack_words(lambda card: 1 << _CARD | card.points << _POINTS | stage << _STAGE)


@cache
def _lack_words(gem: int, spendable: int, in_bank: int) -> int:
    """Pack what each card lacks in one colour, for a seat whose tokens and bonuses of it add up to `spendable`."""

    def word(card: Card) -> int:
        lack = max(0, card.cost[gem] - spendable)
        return lack << _LACK | max(0, lack - 1) << _REPEATS | max(0, lack - in_bank) << _BLOCKED

    return _pack_words(word)


@cache
def _price_words(gem: int, owned: int) -> int:
    """Pack each card's price in one colour, for a seat with `owned` bonuses of it."""
    return _pack_words(
        lambda card: max(0, card.cost[gem] - owned) << _PRICE | max(0, card.cost[gem] - owned - 3) << _EXCESS
    )


@cache
def _reward_words(gem: int, noble_demand: int, points: int) -> int:
    """Pack, for each card of one colour, the nobles' demand for it and whether buying it reaches the winning points."""
    needed = WINNING_POINTS - points - _NOBLE_POINTS * (noble_demand == _COMPLETES_A_NOBLE)
    return _pack_words(
        lambda card: noble_demand << _NOBLE_DEMAND | (card.points >= needed) << _WINS if card.bonus == gem else 0
    )


def _card_demand_words(gem: int, demand: int) -> int:
    return _pack_words(lambda card: demand << _CARD_DEMAND if card.bonus == gem else 0)


def _high_cost_colours(card: Card) -> Pile:
    """Mark the colours in which a card has a high cost, if the card is valuable enough to save for."""
    return pack(tuple(cost >= _HIGH_COST for cost in card.cost)) if card.points > 1 and sum(card.cost) <= 12 else 0


_GOLD_WORDS = [gold * _pack_words(lambda _: 1 << _GOLD) for gold in range(6)]
_CARD_DEMAND_WORDS = [[_card_demand_words(gem, demand) for demand in range(4)] for gem in COLOURS]
_HIGH_COST_COLOURS = [_high_cost_colours(CARDS[card]) if card > 0 else 0 for card in _CARD_NUMBERS]
_NOBLE_COSTS = {number: pack(noble.demand) for number, noble in NOBLES.items()}
_PACKED_BYTES = array("I").itemsize * len(_CARD_NUMBERS)


# Unpacking a card's word into feature names


def _unpack_words(words: int) -> "array[int]":
    return array("I", words.to_bytes(_PACKED_BYTES, sys.byteorder))


def _distance_features(reserved: bool, word: int) -> Iterable[str]:
    if not word:
        return ()
    points, stage = word >> _POINTS & 7, word >> _STAGE & 7
    distance = features.distance(word >> _LACK & 15, word >> _REPEATS & 15, word >> _BLOCKED & 15, word >> _GOLD & 7)
    bonus = features.card_bonus(
        distance.turns, distance.blocked, stage, word >> _NOBLE_DEMAND & 7, word >> _CARD_DEMAND & 3
    )
    return features.card_distance(reserved, points, distance, stage, word >> _WINS & 1) + bonus


def _price_features(reserved: bool, word: int) -> Iterable[str]:
    if not word:
        return ()
    return features.card_price(
        reserved, word >> _POINTS & 7, word >> _PRICE & 15, word >> _EXCESS & 15, word >> _STAGE & 7
    )
