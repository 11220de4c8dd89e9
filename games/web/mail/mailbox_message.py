"""A mail that was kept instead of sent, as its reader's mail program would show and answer it."""

from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import formatdate, make_msgid, parseaddr
from functools import cached_property

from games.mail.inbound import inbox, routing
from games.models import MailboxMail

_PARSER = BytesParser(EmailMessage, policy=policy.default)


class MailboxMessage:
    def __init__(self, row: MailboxMail) -> None:
        self.number, self.to, self.raw = row.pk, row.address, bytes(row.raw)
        self.head = _PARSER.parsebytes(self.raw.partition(b"\r\n\r\n")[0])
        self.subject, self.kind = str(self.head["Subject"]), str(self.head["X-Splendor-Kind"])
        self.reply_to = parseaddr(str(self.head["Reply-To"] or ""))[1]

    @cached_property
    def text(self) -> str:
        return self._part("plain")

    @cached_property
    def html(self) -> str:
        return self._part("html")

    def answer(self, words: str, to: str = "") -> None:
        """Through the same door as any other mail, with the original quoted. Raises inbox.Rejected."""
        reply = EmailMessage()
        reply["From"] = self.to
        reply["To"] = to = to if to.isprintable() and routing.tag_of(to) else self.reply_to
        reply["Subject"] = f"Re: {self.subject}"
        reply["Date"], reply["Message-ID"] = formatdate(), make_msgid(domain="mailbox.localhost")
        reply.set_content("\n".join([words, "", *(f"> {line}" for line in self.text.splitlines())]))
        inbox.accept(reply.as_bytes(), way="mailbox", recipient=to, envelope_sender=self.to)

    def _part(self, subtype: str) -> str:
        part = _PARSER.parsebytes(self.raw).get_body((subtype,))
        return str(part.get_content()) if part else ""
