"""A note with its addresses and headers."""

from games import links, tokens
from games.mail.addressing import reply_purpose
from games.mail.sending import Written
from games.tokens import Purpose
from games.wording import _, speaking

from .layout import lay_out
from .notes import WRITERS, Occasion


def write(occasion: Occasion) -> Written | None:
    mail, player = occasion.mail, occasion.player
    with speaking(player.language):
        note = WRITERS[mail.kind](occasion)
        if note is None:
            return None
        token = _reply_token(occasion)
        text, html = lay_out(note, occasion, token)
        return Written(
            to=mail.address or player.email or "",
            to_name=player.name if player.confirmed else "",
            from_name=_("Splendor"),
            subject=note.subject,
            text=text,
            html=html,
            message_id=links.message_id(mail.pk, player),
            reply_to=token and links.reply_address(token),
            headers=_headers(occasion),
        )


def _reply_token(occasion: Occasion) -> str:
    if occasion.seat:
        return tokens.for_seat(occasion.seat, reply_purpose(occasion.mail), occasion.mail.position)
    if occasion.digested and (seat := occasion.digested[0].mover):
        purpose = Purpose.REPLY if len(occasion.digested) == 1 else Purpose.DIGEST
        return tokens.for_seat(seat, purpose, occasion.digested[0].game.position)
    return ""


def _headers(occasion: Occasion) -> dict[str, str]:
    mail, player, seat = occasion.mail, occasion.player, occasion.seat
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
