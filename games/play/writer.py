"""The one function that adds to a history."""

from collections.abc import Sequence

from games.core import fast_queries
from games.core.loaded_game import LoadedGame, StoredHistory, cache_history
from games.engine import Entry, spell
from games.models import Move


def append_entries(loaded: LoadedGame, entries: Sequence[Entry | str], sources: Sequence[str]) -> None:
    """Check the entries against the rules and append them. Raises BrokenHistory, and then stores nothing.

    `turns.hand_on` must follow in the same transaction: it saves the game's row and tells whoever is next.
    """
    game, before = loaded.game, loaded.stored
    history = before.history.replay(entries)
    for position, source in enumerate(sources, game.position):
        fast_queries.insert(Move(game=game, position=position, text=spell(history.entries[position]), source=source))
    loaded.stored = StoredHistory(history, (*before.sources, *sources))
    game.position = history.position
    cache_history(game.pk, loaded.stored)
