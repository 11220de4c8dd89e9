"""The places in a finished game, and the listeners that other packages attach to its end."""

from collections.abc import Callable

from games.core.loaded_game import LoadedGame
from games.engine import State, winners
from games.engine.ending import rank_key

# Each is called once for a game, in the transaction that ends it, after the places are saved. games/apps.py fills it.
GAME_FINISHED_LISTENERS: list[Callable[[LoadedGame], None]] = []


def places(state: State) -> list[int | None]:
    """Return each seat's rank: 1 for a winner, equal for equal results, and None in a game closed unfinished."""
    seats = range(len(state.hands))
    if not winners(state):
        return [None for _ in seats]
    return [1 + sum(rank_key(state, rival) > rank_key(state, seat) for rival in seats) for seat in seats]
