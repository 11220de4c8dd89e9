"""Composes the mails of a game that has not started: invitations and cancellations.

An invitation can be sent to any address, so the host's name is the only text in it that a user typed.
"""

from games.core import links
from games.lobby import lessons, open_game
from games.lobby.game_summary import summary_phrases
from games.lobby.seat_list import host_name, seat_list
from games.models import Game
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.text import _, command_word, join_list, ngettext, separator
from games.text.modules import words_for

from . import host_mails  # noqa: F401  it registers with `content_for`
from .content import MailContent, content_for
from .lesson_mails import lesson_confirmation


@content_for.register
def invitation(notice: kinds.Invitation, context: NoticeContext) -> MailContent | None:
    loaded, seat = context.game_and_seat
    if loaded.game.status != Game.Status.OPEN or seat.accepted:
        return None
    if loaded.game.guided:
        return lesson_confirmation(seat)
    if open_game.is_host(loaded, seat):
        return _confirmation_request(context)
    host, is_rematch = host_name(loaded), Game.objects.filter(rematch=loaded.game).exists()
    title = _("{name} asks for a rematch", name=host) if is_rematch else _("{name} invites you to Splendor", name=host)
    introduction = _(
        "Splendor is a board game of gems and cards. On each of your turns you get a mail that shows the table, and "
        "you reply in your own words. There is no password and no app."
    )
    link, lesson = links.invitation(seat), (_("Learn in five minutes"), links.in_language(links.site(lessons.PATH)))
    return MailContent(
        subject=title,
        headline=title,
        paragraphs=[
            *([] if context.player.confirmed else [introduction]),
            f" {separator()} ".join(summary_phrases(loaded.game)),
            *filter(None, [words_for(loaded.game.rule_set).summary()]),
        ],
        offers=[command_word("accept"), command_word("decline")],
        button=(_("See the invitation"), link),
        extra_links=[*([] if context.player.confirmed else [lesson]), (_("Block all invitations"), f"{link}#block")],
    )


def _confirmation_request(context: NoticeContext) -> MailContent:
    """Ask the host to confirm a game that was requested by mail, since its From may be forged."""
    loaded, seat = context.game_and_seat
    guests = seat_list(loaded, context.player)
    invited = [guest.label for guest in guests if not guest.seat.accepted and guest.seat != seat]
    paragraphs = [_("A mail from your address asked for this game. Nobody is invited until you confirm it.")]
    if invited and context.player.confirmed:
        paragraphs.append(_("To be invited: {guests}", guests=join_list(invited)))
    elif invited:  # give only a count: a forged mail could put any text into an address
        paragraphs.append(ngettext("{count} friend will be invited.", "{count} friends will be invited.", len(invited)))
    if bots := [name for each, name in zip(loaded.seats, loaded.names, strict=True) if each.bot]:
        paragraphs.append(_("Seated: {guests}", guests=join_list(bots)))
    return MailContent(
        subject=_("Confirm your new game of Splendor"),
        headline=_("Confirm your new game"),
        paragraphs=[
            *paragraphs,
            f" {separator()} ".join(summary_phrases(loaded.game)),
            _("Other commands, such as your name or time zone, count only in a reply. Add them to your answer."),
            _("If you did not ask for it, you need do nothing."),
        ],
        offers=[command_word("confirm"), command_word("cancel")],
        button=(_("See the game"), links.invitation(seat)),
    )


@content_for.register
def cancelled(notice: kinds.Cancelled, context: NoticeContext) -> MailContent:
    loaded, _seat = context.game_and_seat
    headline = _("The game is off")
    return MailContent(
        subject=_("{headline}: {game}", headline=headline, game=game_title(*context.game_and_seat)),
        headline=headline,
        paragraphs=[open_game.cancellation_message(loaded.game)],
        button=(_("Start another game"), links.in_language(links.site("/new/"))),
    )


@content_for.register
def new_game_refused(notice: kinds.NewGameRefused, context: NoticeContext) -> MailContent:
    headline = _("Your game of Splendor was not set up")
    button = (_("Start another game"), links.in_language(links.site("/new/")))
    return MailContent(headline, headline, [notice.why], button=button)
