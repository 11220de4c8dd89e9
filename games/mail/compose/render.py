"""A note as text and as HTML."""

from typing import Any, NamedTuple

from games.core import links, tokens
from games.core.tokens import Purpose
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.text import _, direction, language

from . import account_mails, answer_mails, digest_mail, event_mails, lobby_mails, turn_mails  # noqa: F401  they register with `content_for`
from .content import MailContent, content_for
from .guide_and_seal import guide_of, seal_of
from .jinja import get_template
from .move_links import mailto
from .plain_text import wrap_text
from .table_context import TableContext, table_context

MAX_BYTES = 78_000  # of HTML; Gmail clips a mail at about 102 KB
MAX_DIGESTED = 30  # games that a digest names
MAX_TABLES = 4  # games that a digest draws
LAST_LINE = "◆ ◆ ◆"


class MailBody(NamedTuple):
    subject: str
    text: str
    html: str  # empty for a player who wants text alone


def render_mail(context: NoticeContext, token: str) -> MailBody | None:
    """Render a notice in the active language, or return None if it has become pointless. `token` is for replies."""
    note = content_for(context.notice, context)
    if note is None:
        return None
    contents, code = _contents(note, context, token), language()
    html = "" if context.player.text_only else _html_that_fits(contents, code)
    body = wrap_text(get_template("mail.txt", code).render(contents), direction() == "rtl")
    _note_chat_left_out(context, contents["tables"])
    return MailBody(note.subject, f"◆ {_('Splendor')}\n{body}\n{LAST_LINE}\n", html)


def _contents(note: MailContent, context: NoticeContext, token: str) -> dict[str, Any]:
    mail, loaded, seat = context.row, context.loaded, context.seat
    sight = table_context(context, loaded, seat, mail.position, token) if loaded and seat and note.shows_table else None
    digested = _digest(context)
    paragraphs = [line for paragraph in note.paragraphs for line in paragraph.splitlines() if line.strip()]
    return {
        "note": note,
        "paragraphs": paragraphs,
        "preview": _preview(paragraphs, sight or next(iter(digested), None)) or note.headline,
        "number": mail.pk,
        "sight": sight,
        "where": sight and _("{game} · round {round}", game=sight.title, round=sight.board.view.round),
        "digest": digested,
        "tables": min(len(digested), MAX_TABLES),
        "left_out": len(context.digest_games) - len(digested),
        "guide": guide_of(loaded.game) if loaded and note.shows_guide else None,
        "seal": seal_of(loaded.game)
        if loaded and (note.shows_guide or isinstance(context.notice, kinds.Result))
        else None,
        "mailto": sight.mailto if sight else token and mailto(token, _("Splendor")),
        "mark": token and links.body_reference(token),
        "unsubscribe": "" if mail.address else links.unsubscribe(context.player),
        "compact": False,
        "lean": False,
    }


def _digest(context: NoticeContext) -> list[TableContext]:
    sights = []
    for loaded in context.digest_games[:MAX_DIGESTED]:
        if seat := loaded.mover:
            token = tokens.for_seat(seat, Purpose.REPLY, loaded.game.position)
            sights.append(table_context(context, loaded, seat, loaded.game.position, token))
    return sights


def _preview(paragraphs: list[str], sight: TableContext | None) -> str:
    """What an inbox shows beside the subject."""
    return " ".join(filter(None, [*paragraphs[:1], *([sight.latest, *sight.alerts[:1]] if sight else [])]))


def _html_that_fits(contents: dict[str, Any], code: str) -> str:
    """Too large a mail gives up a digest's last tables; else what the site also has; then the drawing of cards."""
    while True:
        html = get_template("mail.html", code).render(contents)
        if len(html.encode()) <= MAX_BYTES:
            return html
        if contents["tables"]:
            contents["tables"] -= 1
        elif not contents["lean"]:
            contents["lean"] = True
        elif not contents["compact"]:
            contents["compact"] = True
        else:
            return html


def _note_chat_left_out(context: NoticeContext, tables: int) -> None:
    """A game that a digest only names keeps its chat for a later mail."""
    for loaded in context.digest_games[tables:]:
        if loaded.mover:
            context.remarks_shown.pop(loaded.mover.pk, None)
