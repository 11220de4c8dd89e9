"""Swiss rounds at tables of 3 or 4. No fast method is known for the best one, so a large field gets a good one."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, islice
from random import Random

from .costs import Costs
from .tables import Round, table_sizes

_EXHAUSTIVE_UP_TO = 13  # players
_NEAREST_RIVALS = 16  # on each side
# Limits on the work against repeats that no single swap removes.
_SHAKES, _SWAPS_WEIGHED = 200, 300_000


def best_tables(costs: Costs) -> Round:
    sizes = table_sizes(costs.players, costs.table)
    if costs.players <= _EXHAUSTIVE_UP_TO:
        return _cheapest_of_all(costs, sizes)
    in_order = iter(range(costs.players))
    return _improved(costs, [tuple(islice(in_order, size)) for size in sizes])


def _cheapest_of_all(costs: Costs, sizes: list[int]) -> Round:
    cost_of = cache(costs.of_table)

    @cache
    def cheapest(waiting: tuple[int, ...], sizes: tuple[int, ...]) -> tuple[int, Round]:
        options: list[tuple[int, Round]] = []
        for size in set(sizes):
            index = sizes.index(size)
            for rivals in combinations(waiting[1:], size - 1):
                others = tuple(player for player in waiting[1:] if player not in rivals)
                cost, tables = cheapest(others, sizes[:index] + sizes[index + 1 :])
                options.append((cost + cost_of(table := (waiting[0], *rivals)), [table, *tables]))
        return min(options, default=(0, []))

    return cheapest(tuple(range(costs.players)), tuple(sizes))[1]


def _improved(costs: Costs, start: Round) -> Round:
    """Swap players while that helps. While repeats remain, make two swaps at random and try again."""
    seating, rng = _Seating(costs, start), Random(0)
    seating.settle(range(costs.players))
    best, lowest, work = seating.round(), costs.of_round(seating.round()), 0
    for _ in range(_SHAKES):
        repeating = [player for table in best if costs.repeats([table]) for player in table]
        if not repeating or work > _SWAPS_WEIGHED:
            break
        seating = _Seating(costs, best)
        moved = [rng.choice(repeating), *rng.choices(range(costs.players), k=3)]
        seating.swap(*moved[:2])
        seating.swap(*moved[2:])
        work += seating.settle({rival for player in moved for rival in seating.table_of[player]})
        if (cost := costs.of_round(seating.round())) < lowest:
            best, lowest = seating.round(), cost
    return best


class _Seating:
    def __init__(self, costs: Costs, start: Round) -> None:
        self.costs = costs
        self.tables = [list(table) for table in start]
        self.table_of = {player: table for table in self.tables for player in table}

    def round(self) -> Round:
        return [tuple(sorted(table)) for table in self.tables]

    def settle(self, players: Iterable[int]) -> int:
        """Give each of these players their best swap, then those whose tables changed. Return the swaps weighed."""
        waiting, weighed = dict.fromkeys(sorted(players)), 0
        while waiting:
            player = next(iter(waiting))
            del waiting[player]
            for reach in self._reaches(player):
                weighed += len(reach)
                change, other = min((self._change(player, other), other) for other in reach)
                if change < 0:
                    self.swap(player, other)
                    waiting |= dict.fromkeys(self.table_of[player] + self.table_of[other])
                    break
        return weighed

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        mine, theirs = here.index(one), there.index(other)
        here[mine], there[theirs] = other, one
        self.table_of[one], self.table_of[other] = there, here

    def _reaches(self, player: int) -> Iterable[range]:
        """Yield whom to try: the neighbours, and then everyone if the player has a repeat or a short table."""
        table, everyone = self.table_of[player], range(self.costs.players)
        nearest = everyone[max(player - _NEAREST_RIVALS, 0) : player + _NEAREST_RIVALS + 1]
        yield nearest
        troubled = len(table) < self.costs.table or not self.costs.met[player].keys().isdisjoint(table)
        if troubled and nearest != everyone:
            yield everyone

    def _change(self, one: int, other: int) -> int:
        here, there = self.table_of[one], self.table_of[other]
        if here is there:
            return 0
        return self._replacing(here, one, other) + self._replacing(there, other, one)

    def _replacing(self, table: list[int], leaving: int, coming: int) -> int:
        costs, change = self.costs, 0
        if len(table) < costs.table:
            change = costs.of_place(coming, len(table)) - costs.of_place(leaving, len(table))
        for rival in table:
            if rival != leaving:
                change += costs.of_pair(coming, rival) - costs.of_pair(leaving, rival)
        return change
