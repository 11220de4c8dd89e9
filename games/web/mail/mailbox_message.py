"""Parses a mail that is stored in the local mailbox, and sends mail from there as a mail program would."""

import re
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import formatdate, make_msgid, parseaddr
from functools import cached_property

from django.conf import settings

from games.mail.inbound import inbox, routing
from games.models import IncomingMail, MailboxMail

MAX_TEXT_LENGTH = 10_000
_PLAIN_ADDRESS = re.compile(r"[\w.+-]{1,200}@[\w.-]{1,200}", re.ASCII)
_PARSER = BytesParser(EmailMessage, policy=policy.default)


class MailboxMessage:
    """The headers and bodies of one mail in the local mailbox."""

    def __init__(self, row: MailboxMail) -> None:
        self.number, self.to, self.raw = row.pk, row.address, bytes(row.raw)
        self.headers = _PARSER.parsebytes(self.raw.partition(b"\r\n\r\n")[0])
        self.subject, self.kind = str(self.headers["Subject"]), str(self.headers["X-Splendor-Kind"])
        self.game, self.message_id = str(self.headers["X-Splendor-Game"] or ""), str(self.headers["Message-ID"])
        self.reply_to = parseaddr(str(self.headers["Reply-To"] or ""))[1]

    @cached_property
    def text(self) -> str:
        return self._part("plain")

    @cached_property
    def html(self) -> str:
        return self._part("html")

    def send_reply(self, text: str, to: str = "") -> IncomingMail | None:
        """Submit a reply that quotes this mail to the inbox, like any incoming mail. Raises inbox.Rejected."""
        reply = EmailMessage()
        reply["From"] = self.to
        reply["To"] = to = to if is_service_address(to) and routing.tag_of(to) else self.reply_to
        reply["Subject"] = f"Re: {self.subject}"
        reply.set_content("\n".join([text, "", *(f"> {line}" for line in self.text.splitlines())]))
        return submit(reply, self.to, to)

    def _part(self, subtype: str) -> str:
        part = _PARSER.parsebytes(self.raw).get_body((subtype,))
        return str(part.get_content()) if part else ""


def is_service_address(address: str) -> bool:
    """Return whether this is the service's address, with or without a tag, and nothing else."""
    return address == settings.SERVICE_ADDRESS or (
        _PLAIN_ADDRESS.fullmatch(address) is not None and routing.tag_of(address) is not None
    )


def submit(mail: EmailMessage, sender: str, recipient: str) -> IncomingMail | None:
    """Hand a mail to the inbox. Return its row, or None if it was ignored without one. Raises inbox.Rejected."""
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="mailbox.localhost")
    return inbox.accept(mail.as_bytes(), way="mailbox", recipient=recipient, envelope_sender=sender)
