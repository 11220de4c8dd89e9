"""The best Swiss round at tables of 2, as a matching of least cost."""

from collections.abc import Iterable
from itertools import combinations, islice

from .costs import Costs
from .tables import Round

_ALL_PAIRS_UP_TO = 64  # players
_NEAREST_RIVALS = 16


def best_matching(costs: Costs) -> Round:
    """Return the pairs, and in an odd field a table of one.

    A large field first offers each player only the nearest new rivals, which is many times faster. All pairs are
    weighed only if that leaves someone out, or gives a bye out of turn.
    """
    everyone = range(costs.players)
    if costs.players > _ALL_PAIRS_UP_TO:
        tables = _match(costs, ((player, rival) for player in everyone for rival in _nearest_rivals(costs, player)))
        fewest_byes = min(costs.byes[player] for player in everyone)
        in_turn = all(costs.byes[table[0]] == fewest_byes for table in tables if len(table) == 1)
        if in_turn and sum(map(len, tables)) == costs.players:
            return tables
    return _match(costs, combinations(everyone, 2))


def _nearest_rivals(costs: Costs, player: int) -> Iterable[int]:
    unmet = (rival for rival in range(player + 1, costs.players) if rival not in costs.met[player])
    return islice(unmet, _NEAREST_RIVALS)


def _match(costs: Costs, pairs: Iterable[tuple[int, int]]) -> Round:
    import rustworkx  # here, because it loads numpy, which a web process has no use for

    edges = [(one, other, costs.of_pair(one, other)) for one, other in pairs]
    bye = costs.players
    if costs.players % 2:
        edges += [(player, bye, costs.of_place(player, 1)) for player in range(costs.players)]
    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: ceiling - cost)
    return sorted(tuple(sorted(set(pair) - {bye})) for pair in matching)
