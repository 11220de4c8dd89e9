"""One mail for all the games that wait for a player."""

from games.core.loaded_game import load_game
from games.play.turns import games_waiting_for
from games.text import ngettext

from .content import MailContent, NoticeContext, writes


@writes("digest")
def digest(context: NoticeContext) -> MailContent | None:
    tables = map(load_game, games_waiting_for(context.player))
    context.digested = [loaded for loaded in tables if loaded.mover and loaded.mover.player_id == context.player.pk]
    if not context.digested:
        return None
    title = ngettext(
        "{count} game of Splendor waits for you", "{count} games of Splendor wait for you", len(context.digested)
    )
    return MailContent(title, title)
