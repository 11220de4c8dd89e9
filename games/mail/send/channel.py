"""A note with its addresses and headers."""

from games.core import links, tokens
from games.core.tokens import Purpose
from games.mail.compose.content import WRITERS, NoticeContext
from games.mail.compose.render import render_body
from games.mail.inbound.routing import reply_purpose
from games.text import _, use_language

from . import RenderedMail


def write(context: NoticeContext) -> RenderedMail | None:
    mail, player = context.mail, context.player
    with use_language(player.language):
        note = WRITERS[mail.kind](context)
        if note is None:
            return None
        token = _reply_token(context)
        text, html = render_body(note, context, token)
        return RenderedMail(
            to=mail.address or player.email or "",
            to_name=player.name if player.confirmed else "",
            from_name=_("Splendor"),
            subject=note.subject,
            text=text,
            html=html,
            message_id=links.message_id(mail.pk, player),
            reply_to=token and links.reply_address(token),
            headers=_headers(context),
        )


def _reply_token(context: NoticeContext) -> str:
    if context.seat:
        return tokens.for_seat(context.seat, reply_purpose(context.mail), context.mail.position)
    if context.digested and (seat := context.digested[0].mover):
        purpose = Purpose.REPLY if len(context.digested) == 1 else Purpose.DIGEST
        return tokens.for_seat(seat, purpose, context.digested[0].game.position)
    return ""


def _headers(context: NoticeContext) -> dict[str, str]:
    mail, player, seat = context.mail, context.player, context.seat
    headers = {
        "X-Splendor-Kind": mail.kind,
        "Content-Language": player.language,
        "Auto-Submitted": "auto-replied" if mail.asked_for and mail.cause else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
    }
    if not mail.address:
        headers["List-Unsubscribe"] = f"<{links.unsubscribe(player)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    if seat:
        headers |= {"X-Splendor-Game": seat.game_id, "X-Splendor-Position": str(mail.position)}
        if seat.first_mail not in (None, mail.pk):
            headers["In-Reply-To"] = headers["References"] = links.message_id(seat.first_mail, player)
    return headers
