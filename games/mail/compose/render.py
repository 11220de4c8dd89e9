"""Renders a notice as the subject, text and HTML of a mail."""

from binascii import b2a_qp
from bisect import bisect_left
from dataclasses import replace
from typing import Any, NamedTuple

from django.conf import settings

from games.core import links
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.club_kinds import MemberNotice
from games.notices.puzzle_kinds import DailyPuzzle, PuzzleAnswer
from games.puzzles import links as puzzle_links
from games.text import _, direction, language
from games.text.language import pin_language

from . import (  # noqa: F401  these register with `content_for`
    account_mails,
    answer_mails,
    club_mails,
    digest_mail,
    event_mails,
    held_commands_mail,
    ladder_mails,
    lobby_mails,
    member_answer_mail,
    puzzle_mails,
    recovery_mails,
    round_end_mail,
    round_start_mail,
    tournament_news_mail,
    turn_mails,
)
from .content import MailContent, content_for
from .guide_and_seal import guide_of, seal_of
from .jinja import get_template
from .layout import MAX_BODY_BYTES, MAX_ENCODED_BYTES, Layout, first_layout, smaller_layouts
from .move_links import mailto
from .plain_text import wrap_text
from .table_context import TableContext, table_context

LAST_LINE = "◆ ◆ ◆"
_SENT_DAILY = (DailyPuzzle, PuzzleAnswer)


class MailBody(NamedTuple):
    subject: str
    text: str
    html: str  # empty for a player who wants text alone
    headers: dict[str, str]  # those that depend on its content

    @property
    def fits(self) -> bool:
        parts = [self.text.encode().replace(b"\n", b"\r\n"), self.html.encode()]
        if settings.MAIL_PROVIDER and sum(len(b2a_qp(part)) * 77 // 76 for part in parts) > MAX_ENCODED_BYTES:
            return False  # a provider chooses the encoding, and quoted-printable triples Persian
        return sum(map(len, parts)) <= MAX_BODY_BYTES


def render_mail(context: NoticeContext, token: str) -> MailBody | None:
    """Render a notice in the active language, or return None if it has become pointless. `token` is for replies."""
    with pin_language():
        content = content_for(context.notice, context)
        return None if content is None else _render_to_fit(content, context, token)


def _render_to_fit(content: MailContent, context: NoticeContext, token: str) -> MailBody:
    """Render the mail in the fullest layout that fits the size limit."""
    variables = _template_variables(content, context, token)
    games = len(variables["digest"])

    def render(layout: Layout) -> MailBody:
        values, code = variables | {"layout": layout}, language()
        html = "" if context.player.text_only else get_template("mail.html", code).render(values)
        text = wrap_text(get_template("mail.txt", code).render(values), direction() == "rtl")
        return MailBody(content.subject, f"◆ {_('Splendor')}\n{text}\n{LAST_LINE}\n", html, content.headers)

    def first_that_fits(layouts: list[Layout]) -> Layout:
        return layouts[bisect_left(layouts, True, hi=len(layouts) - 1, key=lambda each: render(each).fits)]

    layout = first_layout(games)
    if not (body := render(layout)).fits:
        layouts = smaller_layouts(games, variables["shows_module"])
        layout = first_that_fits(layouts)
        if variables["shows_module"] and variables["guide"] and not layout.guide:
            # Without the guide sheet there may be room again for what was given up to keep it.
            layout = first_that_fits([replace(each, guide=False) for each in layouts])
        body = render(layout)
    _unmark_omitted_chat(context, variables["digest"], layout)
    return body


def _template_variables(content: MailContent, context: NoticeContext, token: str) -> dict[str, Any]:
    row, loaded, seat = context.row, context.loaded, context.seat
    table = (
        table_context(context, loaded, seat, row.position, token) if loaded and seat and content.shows_table else None
    )
    digest = digest_mail.digest_tables(context)
    tables = [table] if table else [each.table for each in digest]
    paragraphs = [line for paragraph in content.paragraphs for line in paragraph.splitlines() if line.strip()]
    shows_seal = content.shows_guide or isinstance(context.notice, kinds.Result)
    opening = [content.place] if content.place else []
    return {
        "content": content,
        "paragraphs": paragraphs,
        "preview": _preview(opening + paragraphs[:1], next(iter(tables), None)) or content.headline,
        "mail_id": row.pk,
        "table": table,
        "glance_first": bool(table and table.my_turn) and not isinstance(context.notice, kinds.Chat | kinds.Away),
        "puzzle": puzzle_mails.puzzle_table(content, token),
        "digest": digest,
        "shows_module": any(each.board.objectives for each in tables),
        "reports": digest_mail.digest_reports(context),
        "more_games": len(context.digest_games) - len(digest),
        "guide": guide_of(loaded.game, seat) if loaded and seat and content.shows_guide else content.guide,
        "for_member": isinstance(context.notice, MemberNotice),
        "seal": seal_of(loaded) if loaded and shows_seal else None,
        "mailto": table.mailto if table else token and mailto(token),
        "body_reference": token and links.body_reference(token),
        "unsubscribe": unsubscribe_link(context),
    }


def unsubscribe_link(context: NoticeContext) -> str:
    """Return the link that stops mails like this one, or "" if it goes to another address than the player's."""
    if context.row.address:
        return ""
    return (
        puzzle_links.stop(context.player)
        if isinstance(context.notice, _SENT_DAILY)
        else links.unsubscribe(context.player)
    )


def _preview(sentences: list[str], table: TableContext | None) -> str:
    """Return the preview text that an inbox shows beside the subject."""
    if table:
        # The mark spares a turn mail the slow check whether its preview could be read as a command.
        latest = table.moves.latest if sentences or not table.moves.latest else f"• {table.moves.latest}"
        sentences = [*sentences, latest, table.last_round or next(iter(table.alerts), "")]
    return " ".join(filter(None, sentences))


def _unmark_omitted_chat(context: NoticeContext, digest: list[digest_mail.DigestTable], layout: Layout) -> None:
    """Leave the chat that a digest has no room for unseen, so that a later mail may show it."""
    for number, (table, _code) in enumerate(digest, 1):
        if not layout.shows_chat(number, table.chat) or (context.player.text_only and not layout.text_news):
            context.remarks_shown.pop(table.seat_id, None)
