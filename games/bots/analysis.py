"""The master bot's opinion of a position. Importing this is cheap; calling it is for a thinking process only."""

from collections.abc import Sequence

from games.engine import Move, View

from .master.opinion import Analysis, Option, Step

__all__ = ["VERSION", "Analysis", "Option", "Step", "analyse", "best_move", "estimate", "warm_up"]

VERSION = "master 1"
"""Names the weights and the search. It is stored with what they played or reviewed, so raise it when either changes."""


def analyse(view: View, simulations: int, seed: int, *, only: Sequence[Move] = (), at_least: int = 0) -> Analysis:
    """Search a running game from its mover's view. The same arguments give the same result.

    With `only`, just those moves are searched; they may be any legal moves. Otherwise the search picks the moves.
    Each move gets `at_least` simulations before the rest go to the best ones.
    """
    from .master.thinking import search_view

    return search_view(view, simulations, seed, only, at_least)


def best_move(view: View, simulations: int, seed: int) -> Move:
    """Return the search's move. It is quicker than `analyse`, since it stops once the choice cannot change."""
    from .master.thinking import best_move

    return best_move(view, simulations, seed)


def estimate(view: View) -> tuple[float, ...]:
    """Return each seat's chance of winning, by the network alone. A seat that has left has 0."""
    from .master.thinking import estimate_view

    return estimate_view(view)


def warm_up() -> None:
    """Compile the search, or load it from the cache, so that the next call is quick."""
    from .master.thinking import warm_up

    warm_up()
