"""One mail for all the games that wait for a player."""

from games.play.turns import waiting_for
from games.tables import table_of
from games.wording import ngettext

from .notes import Note, Occasion, writes


@writes("digest")
def digest(occasion: Occasion) -> Note | None:
    tables = map(table_of, waiting_for(occasion.player))
    occasion.digested = [table for table in tables if table.mover and table.mover.player_id == occasion.player.pk]
    if not occasion.digested:
        return None
    title = ngettext(
        "{count} game of Splendor waits for you", "{count} games of Splendor wait for you", len(occasion.digested)
    )
    return Note(title, title)
