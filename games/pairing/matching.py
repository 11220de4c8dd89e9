"""The best Swiss round at tables of 2, as a matching of least cost."""

from collections.abc import Iterable
from itertools import combinations, islice

from .costs import Costs
from .tables import Round

_ALL_PAIRS_UP_TO = 64  # players
_NEAREST_RIVALS = 16


def best_matching(costs: Costs) -> Round:
    """Return the pairs, and in an odd field a table of one.

    A large field offers each player only the nearest new rivals, which is fifty times faster among 1,000. Whoever that
    leaves out, or gives a bye out of turn, is then offered every new rival. All pairs are weighed as a last resort.
    """
    everyone = range(costs.players)
    if costs.players > _ALL_PAIRS_UP_TO:
        pairs = {
            (player, rival)
            for player in everyone
            for rival in islice(_unmet(costs, player, everyone[player:]), _NEAREST_RIVALS)
        }
        while left_out := _left_out(costs, tables := _match(costs, sorted(pairs))):
            more = {(min(one, other), max(one, other)) for one in left_out for other in _unmet(costs, one, everyone)}
            if more <= pairs:
                break
            pairs |= more
        else:
            return tables
    return _match(costs, combinations(everyone, 2))


def _left_out(costs: Costs, tables: Round) -> set[int]:
    everyone = range(costs.players)
    fewest_byes = min(costs.byes[player] for player in everyone)
    return set(everyone).difference(*(each for each in tables if len(each) > 1 or costs.byes[each[0]] == fewest_byes))


def _unmet(costs: Costs, player: int, among: range) -> Iterable[int]:
    return (rival for rival in among if rival != player and rival not in costs.met[player])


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
