"""Composes the daily digest: one mail for all the games in which it is a player's turn."""

from games.notices import kinds
from games.notices.channel import NoticeContext
from games.text import ngettext

from .content import MailContent, content_for


@content_for.register
def digest(notice: kinds.Digest, context: NoticeContext) -> MailContent | None:
    if not context.digest_games:
        return None
    title = ngettext(
        "{count} game of Splendor waits for you", "{count} games of Splendor wait for you", len(context.digest_games)
    )
    return MailContent(title, title)
