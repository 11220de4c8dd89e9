"""Swiss rounds: players with equal points meet, and nobody meets twice while that can be avoided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, permutations
from math import comb

from .costs import Costs
from .matching import best_matching
from .planning import with_a_future
from .swapping import best_tables
from .tables import Table, table_sizes

_LOOK_AHEAD_UP_TO = 64  # players


@dataclass(frozen=True)
class SwissRound:
    tables: tuple[Table, ...]  # the leaders' first
    byes: tuple[int, ...]


def pair_round(
    ranking: Sequence[int],
    points: Mapping[int, float],
    played: Sequence[Sequence[int]],
    byes: Sequence[int],
    table: int,
    rounds_left: int,
) -> SwissRound:
    """Pair the players in `ranking`, who are listed best first. Raise ValueError unless they are two or more.

    `played` and `byes` hold all earlier tables and byes, and may name players who have left. `rounds_left` counts the
    rounds after this one. The aims, in order: no repeated pairing; no second bye or short table; equal points together;
    byes and short tables at the low end; each seat equally often.
    """
    if len(ranking) < 2 or len(set(ranking)) < len(ranking):
        raise ValueError("A round needs at least two players, each named once.")
    costs = Costs(ranking, points, played, byes, table)
    tables = best_matching(costs) if table == 2 else best_tables(costs)
    if len(ranking) <= _LOOK_AHEAD_UP_TO:
        tables = with_a_future(costs, tables, max(rounds_left, 0))
    seated = [min(permutations(players), key=costs.of_seating) for players in sorted(tables)]
    named = [tuple(costs.ids[player] for player in players) for players in seated]
    return SwissRound(
        tables=tuple(players for players in named if len(players) > 1),
        byes=tuple(players[0] for players in named if len(players) == 1),
    )


def max_rounds(players: int, table: int) -> int:
    """Return the number of rounds beyond which repeats are certain. At tables of 3 and 4, they can come earlier."""
    sizes = table_sizes(players, table)
    if sizes[0] >= players or sizes[0] > len(sizes):  # a table's players cannot all move to different tables
        return 1
    return comb(players, 2) // sum(comb(size, 2) for size in sizes)


def default_rounds(players: int, table: int) -> int:
    """Return enough rounds to leave one unbeaten player: at least 3, and one more where places below first score."""
    if players <= table:
        return 1
    rounds = next(rounds for rounds in count(1) if table**rounds >= players)
    return max(rounds + (table > 2), 3)
