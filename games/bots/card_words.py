"""Packs facts about all 90 cards into one long integer, a 32-bit word for each, so that one addition updates them all.

The `features` module explains what each fact means.
"""

import sys
from array import array
from collections.abc import Callable, Iterable
from functools import cache

from games.engine import CARDS, Card
from games.engine.gems import COLOURS

from . import features
from .packed_piles import Pile, pack

# The bit offset of each fact in a card's word. An empty place or a hidden card has a word of 0.
_LACK, _REPEATS, _BLOCKED, _GOLD, _POINTS = 0, 4, 8, 12, 15
_STAGE, _WINS, _NOBLE_DEMAND, _CARD_DEMAND, _CARD, _PAIRS = 18, 21, 22, 25, 27, 28
_PRICE, _EXCESS = _LACK, _REPEATS  # the same bits, in the words that describe prices
_CARD_NUMBERS = (*range(len(CARDS) + 1), -3, -2, -1)  # a hidden card's negative number indexes from the end
_HIGH_COST = 4  # tokens of one colour


# Packing facts into a word for each card


def _pack_words(word: Callable[[Card], int]) -> int:
    """Pack `word(card)` for every card into one integer, 32 bits a card."""
    return int.from_bytes(array("I", [word(CARDS[card]) if card > 0 else 0 for card in _CARD_NUMBERS]), sys.byteorder)


@cache
def base_words(stage: int) -> int:
    """Pack each card's points and the seat's stage."""
    return _pack_words(lambda card: 1 << _CARD | card.points << _POINTS | stage << _STAGE)


@cache
def lack_words(gem: int, spendable: int, in_bank: int) -> int:
    """Pack what each card lacks in one colour, for a seat whose tokens and bonuses of it add up to `spendable`."""

    def word(card: Card) -> int:
        lack = max(0, card.cost[gem] - spendable)
        return lack << _LACK | max(0, lack - 1) << _REPEATS | max(0, lack - in_bank) << _BLOCKED

    return _pack_words(word)


@cache
def pair_words(gem: int, spendable: int) -> int:
    """Pack the pairs in what each card lacks in one colour, for a seat whose gold pays for a pair."""
    return _pack_words(lambda card: max(0, card.cost[gem] - spendable) // 2 << _PAIRS)


@cache
def price_words(gem: int, owned: int) -> int:
    """Pack each card's price in one colour, for a seat with `owned` bonuses of it."""
    return _pack_words(
        lambda card: max(0, card.cost[gem] - owned) << _PRICE | max(0, card.cost[gem] - owned - 3) << _EXCESS
    )


@cache
def reward_words(gem: int, noble_demand: int, needed: int) -> int:
    """Pack, for each card of one colour, the nobles' demand for it and whether it has the points to reach the goal."""
    return _pack_words(
        lambda card: noble_demand << _NOBLE_DEMAND | (card.points >= needed) << _WINS if card.bonus == gem else 0
    )


def _card_demand_words(gem: int, demand: int) -> int:
    return _pack_words(lambda card: demand << _CARD_DEMAND if card.bonus == gem else 0)


def _high_cost_colours(card: Card) -> Pile:
    """Mark the colours in which a card has a high cost, if the card is valuable enough to save for."""
    return pack(tuple(cost >= _HIGH_COST for cost in card.cost)) if card.points > 1 and sum(card.cost) <= 12 else 0


GOLD_WORDS = [gold * _pack_words(lambda _: 1 << _GOLD) for gold in range(6)]
CARD_DEMAND_WORDS = [[_card_demand_words(gem, demand) for demand in range(4)] for gem in COLOURS]
HIGH_COST_COLOURS = [_high_cost_colours(CARDS[card]) if card > 0 else 0 for card in _CARD_NUMBERS]
_PACKED_BYTES = array("I").itemsize * len(_CARD_NUMBERS)


# Unpacking a card's word into feature names


def unpack_words(words: int) -> "array[int]":
    return array("I", words.to_bytes(_PACKED_BYTES, sys.byteorder))


def distance_features(reserved: bool, word: int) -> Iterable[str]:
    if not word:
        return ()
    points, stage, gold = word >> _POINTS & 7, word >> _STAGE & 7, word >> _GOLD & 7
    gold += min(gold, word >> _PAIRS)
    distance = features.distance(word >> _LACK & 15, word >> _REPEATS & 15, word >> _BLOCKED & 15, gold)
    bonus = features.card_bonus(
        distance.turns, distance.blocked, stage, word >> _NOBLE_DEMAND & 7, word >> _CARD_DEMAND & 3
    )
    return features.card_distance(reserved, points, distance, stage, word >> _WINS & 1) + bonus


def price_features(reserved: bool, word: int) -> Iterable[str]:
    if not word:
        return ()
    return features.card_price(
        reserved, word >> _POINTS & 7, word >> _PRICE & 15, word >> _EXCESS & 15, word >> _STAGE & 7
    )
