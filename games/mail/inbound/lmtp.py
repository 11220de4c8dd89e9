"""What the LMTP door answers (RFC 2033): one status for each recipient, and none that would cause a bounce."""

import logging

from aiosmtpd.lmtp import LMTP

from . import relayed
from .routing import tag_of
from .session import LATER, NOT_OURS, STORED, BaseSession, ReceivedMail

log = logging.getLogger(__name__)


class LmtpSession(BaseSession, LMTP):
    announces_size = False  # the server in front would bounce a larger mail unseen

    async def refusal_of(self, address: str, earlier: int) -> str | None:
        return NOT_OURS if tag_of(address) is None else None

    def replies_to(self, arrival: ReceivedMail) -> list[str]:
        return [_store(arrival, recipient) for recipient in arrival.recipients]

    def each(self, reply: str, arrival: ReceivedMail) -> list[str]:
        return [reply] * len(arrival.recipients)


def _store(arrival: ReceivedMail, recipient: str) -> str:
    try:
        stored = relayed.accept_relayed(
            arrival.raw, way="lmtp", recipient=recipient, envelope_sender=arrival.sender, cut=arrival.cut
        )
    except Exception as problem:  # its message may quote the mail
        log.error("could not store a mail: %s", type(problem).__name__)
        return LATER
    return STORED if stored else "250 2.6.0 Dropped: it leads to no game, or is past a limit"
