"""Composes the daily digest, one mail for all the games in which it is a player's turn, and the answer to a reply."""

from typing import NamedTuple

from games.core import tokens
from games.core.loaded_game import load_game
from games.core.tokens import Purpose
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.text import _, bidi_isolate, move_command, ngettext

from .content import MailContent, content_for
from .glance import short_names
from .move_links import Mailto, mailto
from .table_context import TableContext, shown_title, table_context


class DigestTable(NamedTuple):
    """One game of a digest."""

    table: TableContext
    code: str


class ShownReport(NamedTuple):
    """One game's part of the answer to a reply. It has a reply address only if it offers something to send."""

    title: str
    sentences: list[str]
    offers: list[str]
    mailto: Mailto | None


@content_for.register
def digest(notice: kinds.Digest, context: NoticeContext) -> MailContent | None:
    if not context.digest_games:
        return None
    title = ngettext(
        "{count} game of Splendor waits for you", "{count} games of Splendor wait for you", len(context.digest_games)
    )
    advice = _(
        "Reply with one line for each game that you want to move in. Begin it with the game's code, as in “{example}”.",
        example=f"{bidi_isolate(notice.games[0].code)}: {move_command('buy 17')}",
    )
    return MailContent(title, title, [advice] if len(notice.games) > 1 else [])


def digest_tables(context: NoticeContext) -> list[DigestTable]:
    """Return each game that a digest names. Each has its own reply address too."""
    shown = context.notice.shown if isinstance(context.notice, kinds.Digest) else []
    codes, tables = {game.seat_id: game.code for game in shown}, []
    for loaded in context.digest_games:
        if (seat := loaded.mover) and (code := codes.get(seat.pk)):
            token = tokens.for_seat(seat, Purpose.REPLY, loaded.game.position)
            tables.append(DigestTable(table_context(context, loaded, seat, loaded.game.position, token), code))
    return tables


@content_for.register
def digest_answer(notice: kinds.DigestAnswer, context: NoticeContext) -> MailContent:
    headline = _("Not everything worked") if notice.refused else _("Done")
    subject = _("{headline}: {game}", headline=headline, game=_("your games of Splendor"))
    return MailContent(subject, headline, notice.sentences, notice.offers, shows_guide=notice.guide)


def digest_reports(context: NoticeContext) -> list[ShownReport]:
    """Return each game's part of the answer to a reply to a digest. Any other mail has none."""
    if not isinstance(context.notice, kinds.DigestAnswer):
        return []
    seats = context.player.seats.in_bulk([report["seat_id"] for report in context.notice.games])
    shown = []
    for report in context.notice.games:
        seat = seats[report["seat_id"]]
        token = tokens.for_seat(seat, Purpose.REPLY, report["position"])
        link = mailto(token) if report["offers"] else None
        loaded = load_game(seat.game_id)
        title = shown_title(loaded.game.title, short_names(loaded.names), seat)
        shown.append(ShownReport(title, report["sentences"], report["offers"], link))
    return shown
