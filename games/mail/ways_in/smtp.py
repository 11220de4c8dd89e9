"""What the SMTP door answers. It says 250 only for a stored mail, and relays nothing."""

import logging

from games import tokens
from games.mail import addressing, inbox
from games.mail.reading import MAX_BYTES, Unreadable
from games.tokens import Purpose

from .dialogue import LATER, NOT_OURS, STORED, Arrival, Dialogue

log = logging.getLogger(__name__)
_FALSE_TOKEN = "550 5.1.1 This reply address is not valid, or has been revoked. Reply to your newest game mail."


class SmtpDialogue(Dialogue):
    async def refusal_of(self, address: str, earlier: int) -> str | None:
        """Storing a mail proves its token, so the first recipient's is only looked at here: that needs no query.

        Each later one is proved now, since the one reply after DATA cannot refuse it alone.
        """
        tag = addressing.tag_of(address)
        if tag is None:
            return NOT_OURS
        if not tag:
            return None
        token = tokens.peek(tag)
        if token is None or token.purpose not in (*addressing.TO_A_SEAT, Purpose.DOCTOR):
            return _FALSE_TOKEN
        return _FALSE_TOKEN if earlier and not await self.hall.in_thread(addressing.by_token, tag) else None

    def replies_to(self, arrival: Arrival) -> list[str]:
        if arrival.cut:
            return [f"552 5.3.4 {Unreadable('size', MAX_BYTES)}"]
        replies = [_store(arrival, recipient) for recipient in dict.fromkeys(arrival.recipients)]
        return [LATER if LATER in replies else STORED if STORED in replies else replies[0]]


def _store(arrival: Arrival, recipient: str) -> str:
    try:
        inbox.accept(arrival.raw, way="smtp", recipient=recipient, envelope_sender=arrival.sender)
    except inbox.Rejected as rejected:
        log.info("refused a mail way=smtp: %s", rejected)
        return f"552 5.3.4 {rejected}" if rejected.too_large else f"550 5.7.1 {rejected}"
    except Exception as problem:  # its message may quote the mail
        log.error("could not store a mail: %s", type(problem).__name__)
        return LATER
    return STORED
