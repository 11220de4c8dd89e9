"""A note with its addresses and headers."""

from games import links, tokens
from games.mail.addressing import reply_purpose
from games.mail.sending import Written
from games.wording import _, speaking

from .layout import lay_out
from .notes import WRITERS, Occasion


def write(occasion: Occasion) -> Written | None:
    mail, player, seat = occasion.mail, occasion.player, occasion.seat
    token = tokens.for_seat(seat, reply_purpose(mail), mail.position) if seat else ""
    with speaking(player.language):
        note = WRITERS[mail.kind](occasion)
        if note is None:
            return None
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
