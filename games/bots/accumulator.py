"""The first layer of the evaluation network: sums the weights of all the features of one seat.

A search evaluates thousands of seats a move, so this is optimised in two ways. Facts about all 90 cards are computed at
once (see `card_words`), and the sum for each combination of facts is cached.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import Generic, NamedTuple, TypeVar

from games.engine import GOLD, NOBLES
from games.engine.gems import COLOURS
from games.engine.state import WINNING_POINTS

from . import features
from .card_words import (
    CARD_DEMAND_WORDS,
    GOLD_WORDS,
    HIGH_COST_COLOURS,
    base_words,
    distance_features,
    lack_words,
    pair_words,
    price_features,
    price_words,
    reward_words,
    unpack_words,
)
from .features import NOBLE_DEMANDS, STAGES
from .modules.base import ModuleModel, hand_with
from .packed_piles import Pile, beyond, pack, size, unpack
from .position import Position
from .successors import MAX_RESERVES

_CARD_DEMAND_LEVELS = (0, 1, 1, 2, 2, *[3] * 251)  # indexed by how many valuable cards have a high cost in a colour
_NOBLE_COSTS = {number: pack(noble.demand) for number, noble in NOBLES.items()}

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
    gold_worth: int


class Accumulator:
    """Sums a seat's feature weights. `weight` maps a feature's name to an integer, which may pack a whole vector."""

    def __init__(self, weight: Callable[[str], int]) -> None:
        def total(names: Iterable[str]) -> int:
            return sum(map(weight, names))

        def cached_total(describe: Callable[[int], Iterable[str]]) -> Callable[[int], int]:
            return _Cache[int](lambda word: total(describe(word))).__getitem__

        self._weight = weight
        self._table_distance = cached_total(partial(distance_features, False))
        self._reserved_distance = cached_total(partial(distance_features, True))
        self._table_price = cached_total(partial(price_features, False))
        self._reserved_price = cached_total(partial(price_features, True))
        self._colour = cached_total(lambda facts: features.colour(*facts.to_bytes(5)))
        self._noble = cache(lambda *facts: total(features.noble(*facts)))
        self._points_and_cards = cache(lambda *facts: total(features.points_and_cards(*facts)))
        self._token_counts = cache(lambda *facts: total(features.token_counts(*facts)))
        self._race = cache(lambda *facts: total(features.race(*facts)))
        self._token_free_part = lru_cache(maxsize=512)(self._compute_token_free_part)
        self._owned_cards_part = lru_cache(maxsize=512)(self._compute_owned_cards_part)

    def sum_weights(self, position: Position, seat: int, moves_last: bool, rival_progress: int) -> int:
        """Return the sum of the weights of `seat`'s features. `moves_last` means that every rival moves before it."""
        rules, model, bank, table, _, _, nobles, seats, mover, _, _, _, _ = position
        tokens, bonuses, points, all_reserved, own_nobles, progress = seats[seat]
        total, words, colours, reserved, stage, gold_worth = self._token_free_part(
            model, bonuses, points, own_nobles, all_reserved, table, nobles
        )
        held, spendable, piles = unpack(tokens), unpack(tokens + bonuses), unpack(bank)
        for gem in COLOURS:
            words += lack_words(gem, spendable[gem], piles[gem])
            total += self._colour(colours[gem] | held[gem] << 24 | piles[gem] << 16)
        if gold_worth > 1 and held[GOLD]:
            words += sum(map(pair_words, COLOURS, spendable))
        word_of = unpack_words(words + GOLD_WORDS[held[GOLD]]).__getitem__
        total += sum(map(self._table_distance, map(word_of, table)))
        if reserved:
            total += sum(map(self._reserved_distance, map(word_of, reserved)))
        may_reserve = len(all_reserved) < (rules.reserve_limit or MAX_RESERVES)
        total += self._race(progress, rival_progress, moves_last, seat >= mover, len(seats), may_reserve)
        return total + self._token_counts(sum(held), held[GOLD], stage)

    def _compute_token_free_part(
        self,
        model: ModuleModel,
        bonuses: Pile,
        points: int,
        own_nobles: int,
        reserved: _Numbers,
        table: _Numbers,
        nobles: _Numbers,
    ) -> _TokenFreePart:
        total, words, price_of, noble_demands, progress, stage, gold_worth = self._owned_cards_part(
            model, bonuses, points, own_nobles, nobles
        )
        total += self._points_and_cards(progress, size(bonuses), len(reserved))
        if len(reserved) > MAX_RESERVES:  # training never saw more, so only the cheapest count
            reserved = tuple(sorted(reserved, key=lambda card: price_of(card) & 15 if card > 0 else 15)[:MAX_RESERVES])
        total += sum(map(self._table_price, map(price_of, table)))
        total += sum(map(self._reserved_price, map(price_of, reserved)))
        high_costs = unpack(sum(map(HIGH_COST_COLOURS.__getitem__, table + reserved + reserved)))
        owned, colours = unpack(bonuses), []
        for gem in COLOURS:
            demand = _CARD_DEMAND_LEVELS[high_costs[gem]]
            words += CARD_DEMAND_WORDS[gem][demand]
            colours.append(owned[gem] << 32 | noble_demands[gem] << 8 | demand)
        return _TokenFreePart(total, words, tuple(colours), reserved, stage, gold_worth)

    def _compute_owned_cards_part(
        self, model: ModuleModel, bonuses: Pile, points: int, own_nobles: int, nobles: _Numbers
    ) -> tuple[int, int, Callable[[int], int], Sequence[int], int, int, int]:
        """Compute the part of `_TokenFreePart` that does not depend on the face-up or reserved cards either."""
        hand = hand_with(bonuses, points, own_nobles)
        progress, total = model.progress(hand), sum(map(self._weight, model.features(hand)))
        stage, noble_demands = STAGES[min(progress, WINNING_POINTS)], [0] * len(COLOURS)
        for noble in nobles:
            lack = unpack(beyond(_NOBLE_COSTS[noble], bonuses))
            total += self._noble(sum(lack), max(lack), stage)
            noble_demand = NOBLE_DEMANDS[sum(lack)]
            noble_demands = [
                noble_demand if missing and noble_demand > highest else highest
                for highest, missing in zip(noble_demands, lack, strict=False)
            ]
        demands, points_needed = model.prospects(hand, noble_demands)
        words = prices = base_words(stage)
        for gem, owned in zip(COLOURS, unpack(bonuses), strict=False):
            words += reward_words(gem, demands[gem], points_needed[gem])
            prices += price_words(gem, owned)
        gold_worth = model.module.powers(hand).gold_worth
        return total, words, unpack_words(prices).__getitem__, demands, progress, stage, gold_worth
