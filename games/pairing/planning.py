"""Looks ahead in a small Swiss field, where the best round now can force a repeat later.

For example, six players who first meet the other half of the field three times are left with two triangles.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb

from .costs import Costs
from .tables import Round, Table, table_sizes

_STEPS = 8_000  # players seated in one search, which bounds its time
_ALTERNATIVES = 12  # close variants of the best round to try


def with_a_future(costs: Costs, best: Round, rounds_left: int) -> Round:
    """Return `best`, unless another round lets more rounds be played with no repeat and no bye out of turn."""
    field = _Field.of(costs)
    wanted = min(rounds_left + 1, field.most_rounds())
    reached = _rounds_reached(field, best, wanted)
    if reached == wanted:
        return best
    plan = _Search(wanted).longest_plan(field)
    if len(plan) <= reached:
        return best
    safe = min(plan, key=costs.of_round)  # the rounds of a plan can be played in any order
    return _closer_to_best(costs, field, best, safe if field.allows(safe) else plan[0], len(plan))


def _closer_to_best(costs: Costs, field: "_Field", best: Round, safe: Round, wanted: int) -> Round:
    """Return a round that costs less than `safe` and has as long a future, if one is found nearby."""
    for start in (best, safe):
        cheaper = [
            (cost, tables)
            for tables in _variants(start)
            if field.allows(tables) and (cost := costs.of_round(tables)) < costs.of_round(safe)
        ]
        for _, tables in sorted(cheaper)[:_ALTERNATIVES]:
            if _rounds_reached(field, tables, wanted) == wanted:
                return tables
    return safe


def _rounds_reached(field: "_Field", first: Round, wanted: int) -> int:
    if not wanted or not field.allows(first):
        return 0
    return 1 + len(_Search(wanted - 1).longest_plan(field.after(first)))


def _variants(tables: Round) -> Iterator[Round]:
    """Yield the rounds that differ by one swap of two players."""
    for here, there in combinations(tables, 2):
        others = [table for table in tables if table not in (here, there)]
        for one in here[:1] if len(here) == len(there) == 2 else here:  # two pairs can be crossed in only two ways
            for other in there:
                yield [*others, *(tuple(sorted(set(table) ^ {one, other})) for table in (here, there))]


@dataclass(frozen=True)
class _Field:
    unmet: tuple[int, ...]  # for each player, a bit for each rival not yet met
    byes: tuple[int, ...]
    sizes: tuple[int, ...]

    @classmethod
    def of(cls, costs: Costs) -> "_Field":
        everyone = range(costs.players)
        return cls(
            unmet=tuple(_bits(everyone) & ~_bits([player, *costs.met[player]]) for player in everyone),
            byes=tuple(costs.byes[player] for player in everyone),
            sizes=tuple(table_sizes(costs.players, costs.table)),
        )

    def most_rounds(self) -> int:
        """Return an upper bound on the rounds that are left without a repeat."""
        rivals = [unmet.bit_count() for unmet in self.unmet]
        by_pairs = sum(rivals) // 2 // sum(comb(size, 2) for size in self.sizes)
        return by_pairs if self.sizes[-1] == 1 else min(by_pairs, min(rivals) // (self.sizes[-1] - 1))

    def allows(self, tables: Round) -> bool:
        new = all(self.unmet[one] >> other & 1 for table in tables for one, other in combinations(table, 2))
        return new and all(self.byes[table[0]] == min(self.byes) for table in tables if len(table) == 1)

    def after(self, tables: Round) -> "_Field":
        unmet, byes = list(self.unmet), list(self.byes)
        for table in tables:
            for player in table:
                unmet[player] &= ~_bits(table)
                byes[player] += len(table) == 1
        return _Field(tuple(unmet), tuple(byes), self.sizes)


class _Search:
    """A depth-first search that always seats the player with the fewest choices next."""

    def __init__(self, wanted: int) -> None:
        self.wanted, self.steps = wanted, _STEPS

    def longest_plan(self, field: _Field, planned: int = 0) -> list[Round]:
        longest: list[Round] = []
        if planned < self.wanted:
            for tables in self._rounds(field, _bits(range(len(field.unmet))), field.sizes):
                longest = max(longest, [tables, *self.longest_plan(field.after(tables), planned + 1)], key=len)
                if planned + len(longest) == self.wanted:
                    break
        return longest

    def _rounds(self, field: _Field, waiting: int, sizes: tuple[int, ...]) -> Iterator[Round]:
        if not waiting:
            yield []
            return
        player = min(_players(waiting), key=lambda player: (field.unmet[player] & waiting).bit_count())
        for size in sorted(set(sizes)):
            if size == 1 and field.byes[player] > min(field.byes):
                continue
            index = sizes.index(size)
            for table in self._tables(field, (player,), field.unmet[player] & waiting, size):
                for rest in self._rounds(field, waiting & ~_bits(table), sizes[:index] + sizes[index + 1 :]):
                    yield [table, *rest]

    def _tables(self, field: _Field, table: Table, choices: int, size: int) -> Iterator[Table]:
        self.steps -= 1
        if len(table) == size:
            yield tuple(sorted(table))
            return
        for rival in _players(choices):
            if self.steps <= 0:
                return
            choices &= ~(1 << rival)
            yield from self._tables(field, (*table, rival), choices & field.unmet[rival], size)


def _bits(players: Iterable[int]) -> int:
    return sum(1 << player for player in players)


def _players(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
