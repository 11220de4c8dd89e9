"""Symmetries to impose on a design. They shrink the search from single games to whole orbits of games."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from math import prod

from games.pairing.tables import Table

# Each is a product of cyclic groups. 25 and 28 players at tables of 4 have no cyclic design.
_GROUPS = [(order,) for order in range(1, 29)] + [(2, 2), (2, 4), (2, 6), (3, 3), (4, 4), (5, 5), (3, 3, 3)]
_MAX_LEFT_OVER = 6  # players outside the full orbits


@dataclass(frozen=True)
class Symmetry:
    shifts: tuple[tuple[int, ...], ...]  # for each element of the group, the image of each player

    def images(self, players: Table) -> list[Table]:
        return [tuple(sorted(shift[player] for player in players)) for shift in self.shifts]

    def orbits(self, size: int) -> Iterator[list[Table]]:
        """Yield the orbits of all sets of that many players."""
        seen: set[Table] = set()
        for players in combinations(range(len(self.shifts[0])), size):
            if players not in seen:
                orbit = sorted(set(self.images(players)))
                seen.update(orbit)
                yield orbit


def symmetries(players: int) -> Iterator[Symmetry]:
    """Yield ways for a commutative group to act on the players, the largest groups first."""
    for group in sorted(_GROUPS, key=prod, reverse=True):
        copies, left_over = divmod(players, prod(group))
        if not copies or left_over > _MAX_LEFT_OVER:
            continue
        divisors = [length for length in range(1, group[-1] + 1) if group[-1] % length == 0]
        for count in range(min(left_over, 3) + 1):
            for lengths in combinations_with_replacement(divisors, count):
                if sum(lengths) == left_over:
                    yield _acting_on(group, [group] * copies + [(1,) * (len(group) - 1) + (n,) for n in lengths])


def _acting_on(group: tuple[int, ...], orbits: list[tuple[int, ...]]) -> Symmetry:
    points = [(index, point) for index, orbit in enumerate(orbits) for point in product(*map(range, orbit))]
    number = {point: player for player, point in enumerate(points)}

    def shifted(by: tuple[int, ...]) -> Iterator[int]:
        for index, point in points:
            yield number[
                index, tuple((a + b) % modulus for a, b, modulus in zip(point, by, orbits[index], strict=True))
            ]

    return Symmetry(tuple(tuple(shifted(by)) for by in product(*map(range, group))))
