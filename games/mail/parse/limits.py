"""How much of a mail is read, and the refusal for a mail that holds more."""

from typing import Literal

MAX_BYTES = 25 * 1024 * 1024
MAX_PARTS = 500
MAX_DEPTH = 20
MAX_HEADER_BYTES = 256 * 1024  # of all parts together

# Past these a mail is not refused: what lies beyond them is left unread.
MAX_TEXT = 2_000_000  # characters of one writing
MAX_LINES = 10_000  # lines of one writing that are neither blank nor quoted

Reason = Literal["size", "parts", "depth", "headers", "encrypted"]

_SENTENCES: dict[Reason, str] = {
    "size": "The mail is larger than {limit:,} bytes",
    "parts": "The mail has more than {limit:,} parts",
    "depth": "The mail's parts are nested more than {limit:,} deep",
    "headers": "The mail's headers are longer than {limit:,} bytes",
    "encrypted": "The mail is encrypted",
}


class Unreadable(Exception):
    """A mail past a limit, or an encrypted one (whose `limit` is 0). Its text is one line of ASCII, fit for SMTP."""

    def __init__(self, reason: Reason, limit: int = 0) -> None:
        super().__init__(reason, limit)
        self.reason = reason
        self.limit = limit

    def __str__(self) -> str:
        return _SENTENCES[self.reason].format(limit=self.limit)
