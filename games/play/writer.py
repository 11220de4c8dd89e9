"""The one function that adds to a history."""

from collections.abc import Sequence

from games import rows
from games.engine import Entry, spell
from games.models import Move
from games.tables import Played, Table, remember


def write(table: Table, entries: Sequence[Entry | str], sources: Sequence[str]) -> None:
    """Check the entries against the rules and append them. Raises BrokenHistory, and then stores nothing.

    `turns.hand_on` must follow in the same transaction: it saves the game's row and tells whoever is next.
    """
    game, before = table.game, table.played
    history = before.history.replay(entries)
    for position, source in enumerate(sources, game.position):
        rows.insert(Move(game=game, position=position, text=spell(history.entries[position]), source=source))
    table.played = Played(history, (*before.sources, *sources))
    game.position = history.position
    remember(game.pk, table.played)
