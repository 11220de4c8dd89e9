"""Composes the mails that tell a seat of a restore from a backup, or of the site's new key."""

from datetime import datetime

from games.core import links
from games.models import Game
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.notices.kinds import NewLinks, Restored
from games.text import _, format_datetime
from games.tournaments.game_wording import outcome_sentences, pairing_of

from .content import MailContent, content_for


@content_for.register
def restored(notice: Restored, context: NoticeContext) -> MailContent:
    when = format_datetime(datetime.fromisoformat(notice.backup_at), context.player.zone)
    sentence = _(
        "The site has gone back to a backup of {when}. Any move, game or change of settings since then is lost, "
        "and a reply to a mail about a lost move does nothing.",
        when=when,
    )
    content = _recovery_content(context, _("The site was restored"), sentence)
    if context.player.has_push:
        content.paragraphs.append(
            _("A device that you removed since then gets your turns again. Check the list in your settings.")
        )
    return content


@content_for.register
def new_links(notice: NewLinks, context: NoticeContext) -> MailContent:
    sentence = _(
        "The site has a new key, so the links and reply addresses of its earlier mails no longer work. "
        "No move was lost by that. Use this mail, or a later one."
    )
    return _recovery_content(context, _("Your links are new"), sentence)


def _recovery_content(context: NoticeContext, headline: str, sentence: str) -> MailContent:
    loaded, seat = context.game_and_seat
    subject = _("{headline}: {game}", headline=headline, game=game_title(loaded, seat))
    if loaded.game.started_at is None:
        return MailContent(subject, headline, [sentence], button=(_("See the game"), links.invitation(seat)))
    content = MailContent(subject, headline, [sentence], shows_table=True)
    if loaded.game.status == Game.Status.FINISHED and loaded.game.position == context.row.position:
        content.paragraphs += outcome_sentences(loaded, pairing_of(loaded.game))
    return content
