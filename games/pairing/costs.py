"""What speaks against seating some players together in a Swiss round, as one number."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from operator import mul

from .tables import Table

# Each aim outweighs all below it, summed over a round. The matching library takes weights of up to 127 bits.
_REPEAT, _SECOND_BYE, _POINTS, _HIGH_BYE, _SEATS = 1 << 104, 1 << 92, 1 << 54, 1 << 40, 1 << 22
# Points are counted in sixtieths, which keeps halves and thirds exact, unless that would make too many steps.
_STEPS_A_POINT, _MAX_STEPS = 60, 6000


class Costs:
    """Players are numbered from 0 here, in an order in which neighbours make good tables. `ids` leads back."""

    def __init__(
        self,
        ranking: Sequence[int],
        points: Mapping[int, float],
        played: Sequence[Sequence[int]],
        byes: Sequence[int],
        table: int,
    ) -> None:
        self.table, self.players = table, len(ranking)
        self.ids = _strong_beside_weak(ranking, points, table)
        number = {player: index for index, player in enumerate(self.ids)}
        from_bottom = {player: index for index, player in enumerate(reversed(ranking))}
        self._from_bottom = [from_bottom[player] for player in self.ids]
        scores = [points.get(player, 0) for player in self.ids]
        lowest, span = min(scores), max(scores) - min(scores) or 1
        scale = min(_STEPS_A_POINT, _MAX_STEPS / span)
        self._points = [round((score - lowest) * scale) for score in scores]
        self.byes = Counter(number[player] for player in byes if player in number)
        self.met: list[Counter[int]] = [Counter() for _ in ranking]
        self._short_tables: Counter[int] = Counter()
        self._seats = [[0] * table for _ in ranking]
        self._last_seat: dict[int, int] = {}
        for game in played:
            present = {number[player]: seat for seat, player in enumerate(game) if player in number}
            for player, seat in present.items():
                self.met[player].update(rival for rival in present if rival != player)
                self._short_tables[player] += len(game) < table
                self._seats[player][min(seat, table - 1)] += 1
            self._last_seat |= present
        self._pairs: dict[tuple[int, int], int] = {}

    def of_round(self, tables: Iterable[Table]) -> int:
        return sum(map(self.of_table, tables))

    def of_table(self, table: Sequence[int]) -> int:
        """Return the cost of a table, whatever its seat order. A table of one is a bye."""
        alone = sum(self.of_place(player, len(table)) for player in table)
        return alone + sum(self.of_pair(*pair) for pair in combinations(table, 2))

    def of_place(self, player: int, size: int) -> int:
        """Return the cost of giving the player a bye or a short table, which go to the low end, and to each in turn."""
        if size == self.table:
            return 0
        before = self.byes[player] if size == 1 else self._short_tables[player]
        return before * _SECOND_BYE + self._points[player] ** 2 * _POINTS + self._from_bottom[player] * _HIGH_BYE

    def of_pair(self, one: int, other: int) -> int:
        cost = self._pairs.get((one, other))
        if cost is None:
            cost = self._pairs[one, other] = self._pairs[other, one] = (
                self.met[one].get(other, 0) ** 2 * _REPEAT
                + (self._points[one] - self._points[other]) ** 2 * _POINTS
                + sum(map(mul, self._seats[one], self._seats[other])) * _SEATS  # they now need the same seats
                + abs(one - other)
            )
        return cost

    def of_seating(self, table: Table) -> tuple[int, int]:
        """Return how often the players have had these seats, and how many had theirs in their last game."""
        return (
            sum(self._seats[player][seat] for seat, player in enumerate(table)),
            sum(self._last_seat.get(player) == seat for seat, player in enumerate(table)),
        )

    def repeats(self, tables: Iterable[Table]) -> int:
        return sum(other in self.met[one] for table in tables for one, other in combinations(table, 2))


def _strong_beside_weak(ranking: Sequence[int], points: Mapping[int, float], table: int) -> list[int]:
    """Order players with equal points so that the upper half meets the lower half (or thirds, or quarters)."""
    equals: dict[float, list[int]] = {}
    for player in ranking:
        equals.setdefault(points.get(player, 0), []).append(player)
    order = []
    for _, players in sorted(equals.items(), reverse=True):
        tables = len(players) // table
        order += [players[part * tables + index] for index in range(tables) for part in range(table)]
        order += players[tables * table :]
    return order
