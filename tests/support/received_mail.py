"""Parses a mail that the service sent, and builds replies to it. This module does not need Django."""

import uuid
from email import message_from_bytes, policy
from email.utils import formatdate, parseaddr

NAMES = ("Ada", "Ben", "Cleo", "Dara")


class Mail:
    def __init__(self, to, raw):
        self.to, self.raw = to, bytes(raw)
        self.message = message_from_bytes(self.raw, policy=policy.default)
        self.kind = self.message["X-Splendor-Kind"]
        self.game = self.message["X-Splendor-Game"]
        self.position = int(self.message["X-Splendor-Position"] or -1)
        self.subject = str(self.message["Subject"])
        self.reply_to = parseaddr(str(self.message["Reply-To"] or self.message["From"]))[1]

    @property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def words(self):
        """Return the text on one line, so that a sentence is found however it was wrapped."""
        return " ".join(self.text.split())

    @property
    def html(self):
        part = self.message.get_body(("html",))
        return part.get_content() if part else ""

    def answer(self, text, **headers):
        """Return the bytes of a plain-text reply. Pass a header as None to leave it out."""
        head = {
            "From": self.to,
            "To": self.reply_to,
            "Subject": "Re: Splendor",
            "Date": formatdate(),
            "Message-ID": f"<{uuid.uuid4().hex}@example.org>",
            "In-Reply-To": self.message["Message-ID"],
            "Content-Type": "text/plain; charset=utf-8",
        } | {name.replace("_", "-"): value for name, value in headers.items()}
        lines = [f"{name}: {value}" for name, value in head.items() if value is not None]
        return "\r\n".join([*lines, "", *text.split("\n"), ""]).encode()
