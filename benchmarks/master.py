"""Times the master's search beside the hard bot's, on the same positions: `python -m benchmarks.master`."""

from collections.abc import Callable
from random import Random
from time import process_time

from games.bots import analysis, choose
from games.bots.evaluation import trained_evaluation
from games.bots.levels import MASTER_SIMULATIONS, SEARCH_BUDGETS
from games.bots.position import position_of
from games.bots.search import Search
from games.engine import CLASSIC, HOUSE, Deal, View, play, start, view


def main() -> None:
    views = _positions()
    print(f"Loading the search, and compiling it if need be, took {_seconds(analysis.warm_up):.1f} s.")
    seats, searches = SEARCH_BUDGETS["hard"], [_CountingSearch(trained_evaluation(), Random(1)) for _ in views]
    hard = _seconds(lambda: [one.chances(position_of(seen), seats) for one, seen in zip(searches, views, strict=True)])
    master = _seconds(lambda: [analysis.analyse(seen, MASTER_SIMULATIONS, 1) for seen in views])
    hard_rate, master_rate = sum(one.expansions for one in searches) / hard, MASTER_SIMULATIONS * len(views) / master
    print(f"{len(views)} positions of two-player games. A simulation adds one position, with its moves, to the tree.")
    print(f"hard    {hard_rate:8,.0f} simulations a second, which judge {seats * len(views) / hard:,.0f} seats")
    print(f"master  {master_rate:8,.0f} simulations a second: {master_rate / hard_rate:.0f} times as many")


class _CountingSearch(Search):
    expansions = 0

    def _branches(self, *arguments):  # type: ignore[no-untyped-def]
        self.expansions += 1
        return super()._branches(*arguments)


def _positions() -> list[View]:
    """Return every fourth position of a game under each rule set, but for its ending, where trees stop growing."""
    views = []
    for seed, rules in enumerate((HOUSE, CLASSIC)):
        state = start(rules, 2, Deal.shuffled(rules, 2, Random(seed)))
        while max(state.points) < 10:
            views.append(view(state, state.mover))
            state = play(state, choose(views[-1], "medium", seed))
    return views[::4]


def _seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


if __name__ == "__main__":
    main()
