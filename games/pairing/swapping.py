"""A good Swiss round at tables of 3 or 4, found by swapping players. No fast method is known for the best one."""

from collections.abc import Iterable
from random import Random

from .costs import Costs
from .tables import Round

_NEAREST_RIVALS = 24
_SHAKES = 300  # tries to get rid of repeats that no single swap removes


def improved(costs: Costs, start: Round) -> Round:
    """Return a round with the same sizes of tables that costs no more than `start`."""
    seating, rng = _Seating(costs, start), Random(0)
    seating.settle(range(costs.players))
    best, lowest = seating.round(), seating.change
    for _ in range(_SHAKES):
        repeating = [player for table in best if costs.repeats([table]) for player in table]
        if not repeating:
            break
        moved = [rng.choice(repeating), *rng.choices(range(costs.players), k=3)]
        seating.swap(*moved[:2])
        seating.swap(*moved[2:])
        seating.settle({rival for player in moved for rival in seating.table_of[player]})
        if seating.change <= lowest:
            best, lowest = seating.round(), seating.change
        elif costs.repeats(seating.round()) > costs.repeats(best):
            seating, lowest = _Seating(costs, best), 0
    return best


class _Seating:
    def __init__(self, costs: Costs, start: Round) -> None:
        self.costs = costs
        self.tables = [list(table) for table in start]
        self.table_of = {player: table for table in self.tables for player in table}
        self.change = 0  # of the cost, since the start

    def round(self) -> Round:
        return [tuple(sorted(table)) for table in self.tables]

    def settle(self, players: Iterable[int]) -> None:
        """Give each of these players their best swap, and then those whose tables changed, until none helps."""
        waiting = dict.fromkeys(sorted(players))
        while waiting:
            player, _ = waiting.popitem()
            change, other = min((self._change(player, other), other) for other in self._reach(player))
            if change < 0:
                self.swap(player, other)
                waiting |= dict.fromkeys(self.table_of[player] + self.table_of[other])

    def swap(self, one: int, other: int) -> None:
        self.change += self._change(one, other)
        here, there = self.table_of[one], self.table_of[other]
        mine, theirs = here.index(one), there.index(other)
        here[mine], there[theirs] = other, one
        self.table_of[one], self.table_of[other] = there, here

    def _reach(self, player: int) -> range:
        table, players = self.table_of[player], self.costs.players
        if len(table) < self.costs.table or not self.costs.met[player].keys().isdisjoint(table):
            return range(players)
        return range(max(player - _NEAREST_RIVALS, 0), min(player + _NEAREST_RIVALS + 1, players))

    def _change(self, one: int, other: int) -> int:
        here, there = self.table_of[one], self.table_of[other]
        if here is there:
            return 0
        return self._replacing(here, one, other) + self._replacing(there, other, one)

    def _replacing(self, table: list[int], leaving: int, coming: int) -> int:
        costs = self.costs
        change = costs.of_place(coming, len(table)) - costs.of_place(leaving, len(table))
        for rival in table:
            if rival != leaving:
                change += costs.of_pair(coming, rival) - costs.of_pair(leaving, rival)
        return change
