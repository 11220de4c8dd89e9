"""What all formats know about tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

Table = tuple[int, ...]
Round = list[Table]


def count_meetings(tables: Iterable[Sequence[int]]) -> Counter[tuple[int, int]]:
    """Return how often each two players share a table, with the lower number first."""
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def table_sizes(players: int, table: int) -> list[int]:
    """Return the sizes of one round's tables, largest first. A size of 1 is a bye."""
    if players <= table:
        return [players]
    short = -players % table
    full = (players + short) // table - short
    if full < 0:  # only 5 players at tables of 4
        return [table, 1]
    return [table] * full + [table - 1] * short
