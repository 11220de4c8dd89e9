"""What the SMTP door answers. It says 250 only for a stored mail, and relays nothing."""

import logging

from games.core import tokens
from games.core.tokens import Purpose
from games.mail.parse import MAX_BYTES, Unreadable

from . import inbox, routing
from .session import LATER, NOT_OURS, STORED, BaseSession, ReceivedMail

log = logging.getLogger(__name__)
_FALSE_TOKEN = "550 5.1.1 This reply address is not valid, or has been revoked. Reply to your newest game mail."


class SmtpSession(BaseSession):
    async def refusal_of(self, address: str, earlier: int) -> str | None:
        """Storing a mail proves its token, so the first recipient's is only looked at here: that needs no query.

        Each later one is proved now, since the one reply after DATA cannot refuse it alone.
        """
        tag = routing.tag_of(address)
        if tag is None:
            return NOT_OURS
        if not tag:
            return None
        token = tokens.decode(tag)
        if token is None or token.purpose not in (*routing.SEAT_PURPOSES, Purpose.DOCTOR):
            return _FALSE_TOKEN
        return _FALSE_TOKEN if earlier and not await self.hall.in_thread(routing.route_by_token, tag) else None

    def replies_to(self, arrival: ReceivedMail) -> list[str]:
        if arrival.cut:
            return [f"552 5.3.4 {Unreadable('size', MAX_BYTES)}"]
        replies = [_store(arrival, recipient) for recipient in dict.fromkeys(arrival.recipients)]
        return [LATER if LATER in replies else STORED if STORED in replies else replies[0]]


def _store(arrival: ReceivedMail, recipient: str) -> str:
    try:
        inbox.accept(arrival.raw, way="smtp", recipient=recipient, envelope_sender=arrival.sender)
    except inbox.Rejected as rejected:
        log.info("refused a mail way=smtp: %s", rejected)
        return f"552 5.3.4 {rejected}" if rejected.too_large else f"550 5.7.1 {rejected}"
    except Exception as problem:  # its message may quote the mail
        log.error("could not store a mail: %s", type(problem).__name__)
        return LATER
    return STORED
