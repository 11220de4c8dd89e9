"""Parses a mail that is stored in the local mailbox, and replies to it as a mail program would."""

from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import formatdate, make_msgid, parseaddr
from functools import cached_property

from games.mail.inbound import inbox, routing
from games.models import MailboxMail

_PARSER = BytesParser(EmailMessage, policy=policy.default)


class MailboxMessage:
    """The headers and bodies of one mail in the local mailbox."""

    def __init__(self, row: MailboxMail) -> None:
        self.number, self.to, self.raw = row.pk, row.address, bytes(row.raw)
        self.headers = _PARSER.parsebytes(self.raw.partition(b"\r\n\r\n")[0])
        self.subject, self.kind = str(self.headers["Subject"]), str(self.headers["X-Splendor-Kind"])
        self.reply_to = parseaddr(str(self.headers["Reply-To"] or ""))[1]

    @cached_property
    def text(self) -> str:
        return self._part("plain")

    @cached_property
    def html(self) -> str:
        return self._part("html")

    def send_reply(self, text: str, to: str = "") -> None:
        """Submit a reply that quotes this mail to the inbox, like any incoming mail. Raises inbox.Rejected."""
        reply = EmailMessage()
        reply["From"] = self.to
        reply["To"] = to = to if to.isprintable() and routing.tag_of(to) else self.reply_to
        reply["Subject"] = f"Re: {self.subject}"
        reply["Date"], reply["Message-ID"] = formatdate(), make_msgid(domain="mailbox.localhost")
        reply.set_content("\n".join([text, "", *(f"> {line}" for line in self.text.splitlines())]))
        inbox.accept(reply.as_bytes(), way="mailbox", recipient=to, envelope_sender=self.to)

    def _part(self, subtype: str) -> str:
        part = _PARSER.parsebytes(self.raw).get_body((subtype,))
        return str(part.get_content()) if part else ""
