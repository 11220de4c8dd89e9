"""Adds up a number for each feature of a seat, quickly. This is the first layer of the evaluation.

A search looks at thousands of seats a move, so two things are done in bulk. The facts about all 90 cards are worked
out at once, in one long integer with a 32-bit word for each card. And the sum for a set of facts is remembered.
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
from .piles import Pile, beyond, pack, size, unpack
from .position import Position
from .successors import MAX_RESERVES

# Where each fact starts in a card's word. A word of 0, which an empty place or a hidden card has, is no card.
_LACK, _REPEATS, _BLOCKED, _GOLD, _POINTS, _STAGE, _WINS, _PULL, _DEMAND, _CARD = 0, 4, 8, 12, 15, 18, 21, 22, 25, 27
_PRICE, _HEAVY = _LACK, _REPEATS  # the same bits, in the words that describe prices
_NUMBERS = (*range(len(CARDS) + 1), -3, -2, -1)  # so that a hidden card indexes from the end
_PULLS = (0, 4, 3, 2, 2, 1, 1, 0, 0, 0)  # by the cards that a noble still asks for
_COMPLETES_A_NOBLE = _PULLS[1]
_NOBLE_POINTS = 3
_DEMANDS = (0, 1, 1, 2, 2, *[3] * 251)  # by how many dear cards ask for much of a colour
_MUCH = 4

_Facts = TypeVar("_Facts", bound=Hashable)
_Numbers = tuple[int, ...]


class _Memo(dict[_Facts, int], Generic[_Facts]):
    """A cache whose hits run no Python code."""

    LIMIT = 100_000

    def __init__(self, work_out: Callable[[_Facts], int]) -> None:
        self._work_out = work_out

    def __missing__(self, facts: _Facts) -> int:
        if len(self) >= self.LIMIT:
            self.clear()
        self[facts] = answer = self._work_out(facts)
        return answer


class _Standing(NamedTuple):
    """All about a seat that taking tokens leaves as it is."""

    total: int
    words: int
    colours: _Numbers
    reserved: _Numbers
    stage: int


class Accumulator:
    """`weight` gives a feature's number by its name; one number can hold a whole vector."""

    def __init__(self, weight: Callable[[str], int]) -> None:
        def total(names: Iterable[str]) -> int:
            return sum(map(weight, names))

        def memo(describe: Callable[[int], Iterable[str]]) -> Callable[[int], int]:
            return _Memo[int](lambda word: total(describe(word))).__getitem__

        self._table_reach, self._own_reach = memo(partial(_reach, False)), memo(partial(_reach, True))
        self._table_worth, self._own_worth = memo(partial(_worth, False)), memo(partial(_worth, True))
        self._colour = memo(lambda facts: features.colour(*facts.to_bytes(5)))
        self._noble = cache(lambda *facts: total(features.noble(*facts)))
        self._estate = cache(lambda *facts: total(features.estate(*facts)))
        self._purse = cache(lambda *facts: total(features.purse(*facts)))
        self._race = cache(lambda *facts: total(features.race(*facts)))
        self._standing = lru_cache(maxsize=512)(self._work_out_standing)
        self._cards_owned = lru_cache(maxsize=512)(self._work_out_cards_owned)

    def of(self, position: Position, seat: int, waits: bool, rival_points: int) -> int:
        """The sum over the features of `seat`. It `waits` if every rival moves before it does."""
        rules, bank, table, _, _, nobles, seats, mover, _, _, _, _ = position
        tokens, bonuses, points, all_reserved = seats[seat]
        total, words, colours, reserved, stage = self._standing(bonuses, points, all_reserved, table, nobles)
        held, means, piles = unpack(tokens), unpack(tokens + bonuses), unpack(bank)
        for gem in COLOURS:
            words += _lacks(gem, means[gem], piles[gem])
            total += self._colour(colours[gem] | held[gem] << 24 | piles[gem] << 16)
        word_of = _split(words + _GOLD_WORDS[held[GOLD]]).__getitem__
        total += sum(map(self._table_reach, map(word_of, table)))
        if reserved:
            total += sum(map(self._own_reach, map(word_of, reserved)))
        may_reserve = len(all_reserved) < (rules.reserve_limit or MAX_RESERVES)
        total += self._race(points, rival_points, waits, seat >= mover, len(seats), may_reserve)
        return total + self._purse(sum(held), held[GOLD], stage)

    def _work_out_standing(
        self, bonuses: Pile, points: int, reserved: _Numbers, table: _Numbers, nobles: _Numbers
    ) -> _Standing:
        total, words, price_of, pulls, stage = self._cards_owned(bonuses, points, nobles)
        total += self._estate(points, size(bonuses), len(reserved))
        if len(reserved) > MAX_RESERVES:  # self-play has seen no more, so only the cheapest count
            reserved = tuple(sorted(reserved, key=lambda card: price_of(card) & 15 if card > 0 else 15)[:MAX_RESERVES])
        total += sum(map(self._table_worth, map(price_of, table))) + sum(map(self._own_worth, map(price_of, reserved)))
        asked = unpack(sum(map(_ASKS.__getitem__, table + reserved + reserved)))
        owned, colours = unpack(bonuses), []
        for gem in COLOURS:
            demand = _DEMANDS[asked[gem]]
            words += _DEMAND_WORDS[gem][demand]
            colours.append(owned[gem] << 32 | pulls[gem] << 8 | demand)
        return _Standing(total, words, tuple(colours), reserved, stage)

    def _work_out_cards_owned(
        self, bonuses: Pile, points: int, nobles: _Numbers
    ) -> tuple[int, int, Callable[[int], int], list[int], int]:
        """The part of a standing that no change to the table touches."""
        points = min(points, WINNING_POINTS)
        stage, total, pulls = STAGES[points], 0, [0] * len(COLOURS)
        for noble in nobles:
            lack = unpack(beyond(_NOBLE_DEMANDS[noble], bonuses))
            total += self._noble(sum(lack), max(lack), stage)
            pull = _PULLS[sum(lack)]
            pulls = [pull if missing and pull > most else most for most, missing in zip(pulls, lack, strict=False)]
        words = prices = _basics(stage)
        for gem, owned in zip(COLOURS, unpack(bonuses), strict=False):
            words += _prizes(gem, pulls[gem], points)
            prices += _prices(gem, owned)
        return total, words, _split(prices).__getitem__, pulls, stage


# Writing words


def _words(word: Callable[[Card], int]) -> int:
    return int.from_bytes(array("I", [word(CARDS[card]) if card > 0 else 0 for card in _NUMBERS]), sys.byteorder)


@cache
def _basics(stage: int) -> int:
    return _words(lambda card: 1 << _CARD | card.points << _POINTS | stage << _STAGE)


@cache
def _lacks(gem: int, means: int, in_bank: int) -> int:
    def word(card: Card) -> int:
        lack = max(0, card.cost[gem] - means)
        return lack << _LACK | max(0, lack - 1) << _REPEATS | max(0, lack - in_bank) << _BLOCKED

    return _words(word)


@cache
def _prices(gem: int, owned: int) -> int:
    return _words(lambda card: max(0, card.cost[gem] - owned) << _PRICE | max(0, card.cost[gem] - owned - 3) << _HEAVY)


@cache
def _prizes(gem: int, pull: int, points: int) -> int:
    needed = WINNING_POINTS - points - _NOBLE_POINTS * (pull == _COMPLETES_A_NOBLE)
    return _words(lambda card: pull << _PULL | (card.points >= needed) << _WINS if card.bonus == gem else 0)


def _demands(gem: int, demand: int) -> int:
    return _words(lambda card: demand << _DEMAND if card.bonus == gem else 0)


def _asks(card: Card) -> Pile:
    """The colours of which a card that is worth saving for needs many."""
    return pack(tuple(cost >= _MUCH for cost in card.cost)) if card.points > 1 and sum(card.cost) <= 12 else 0


_GOLD_WORDS = [gold * _words(lambda _: 1 << _GOLD) for gold in range(6)]
_DEMAND_WORDS = [[_demands(gem, demand) for demand in range(4)] for gem in COLOURS]
_ASKS = [_asks(CARDS[card]) if card > 0 else 0 for card in _NUMBERS]
_NOBLE_DEMANDS = {number: pack(noble.demand) for number, noble in NOBLES.items()}
_BYTES = array("I").itemsize * len(_NUMBERS)


# Reading words


def _split(words: int) -> "array[int]":
    return array("I", words.to_bytes(_BYTES, sys.byteorder))


def _reach(reserved: bool, word: int) -> Iterable[str]:
    if not word:
        return ()
    points, stage = word >> _POINTS & 7, word >> _STAGE & 7
    distance = features.distance(word >> _LACK & 15, word >> _REPEATS & 15, word >> _BLOCKED & 15, word >> _GOLD & 7)
    prospects = features.prospects(distance.turns, distance.blocked, stage, word >> _PULL & 7, word >> _DEMAND & 3)
    return features.reach(reserved, points, distance, stage, word >> _WINS & 1) + prospects


def _worth(reserved: bool, word: int) -> Iterable[str]:
    if not word:
        return ()
    return features.worth(reserved, word >> _POINTS & 7, word >> _PRICE & 15, word >> _HEAVY & 15, word >> _STAGE & 7)
