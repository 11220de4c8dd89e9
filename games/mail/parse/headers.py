"""What a mail's headers say: who sent it, to whom, and in answer to what."""

import re
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from .automated import robot_by_headers
from .header_syntax import Fields, addresses, body_start, mailboxes, message_ids, with_line_feeds, words
from .limits import MAX_HEADER_BYTES

_DELIVERED_TO = (
    "delivered-to",
    "x-original-to",
    "envelope-to",
    "x-envelope-to",
    "x-delivered-to",
    "x-forwarded-to",
    "x-rcpt-to",
    "x-apparently-to",
    "resent-to",
)
# "Re:", "Fwd[2]:", "回复:", "پاسخ:": one word and a colon, perhaps after a gateway's tags. `say: hello` is a command.
_PREFIX = re.compile(
    r"(?:[\[(*]{1,3}[^\])*]{1,40}[\])*]{1,3}:? ?){0,3}"
    r"(?!(?:say|take|get|buy|reserve|plan|new|bot|vacation|بگو|بردار|بخر|رزرو) ?:)"
    r"(?:[^\s\d:\[(]{1,14}|trả lời|chuyển tiếp|إعادة توجيه|باز ارسال) ?(?:[\[(^*]\d{1,3}[\])]?)? ?:",
    re.IGNORECASE,
)
_LANGUAGE = re.compile(r"[a-z]{2,3}(?![a-z])")


@dataclass(frozen=True)
class Headers:
    """Addresses are in lower case, and ids keep their angle brackets. What a mail lacks is empty."""

    sender: str
    sender_name: str
    recipients: tuple[tuple[str, str], ...]  # (name, address), from To and Cc
    delivered_to: tuple[str, ...]
    message_id: str
    references: tuple[str, ...]  # In-Reply-To, then References, newest first
    written_at: float | None  # by the sender's clock, in seconds
    subject: str
    fresh_subject: str  # the subject, unless it is marked as a reply or a forward
    language: str  # such as "fa", without a region
    robot: str  # why no person wrote this, or ""


def parse_headers(raw: bytes, envelope_sender: str | None = None) -> Headers:
    """Read the headers alone. `envelope_sender` is None if unknown, and "" or "<>" if null. Never raises."""
    raw = with_line_feeds(raw[:MAX_HEADER_BYTES])
    return headers_from_fields(Fields(raw[: body_start(raw, 0, len(raw))]), envelope_sender)


def headers_from_fields(fields: Fields, envelope_sender: str | None) -> Headers:
    name, sender = next(iter(mailboxes(fields.get("from"))), ("", ""))
    subject = words(fields.get("subject"))
    references = message_ids(fields.get("in-reply-to")) + message_ids(fields.get("references"))[::-1]
    language = _LANGUAGE.match((fields.get("content-language") or fields.get("accept-language")).lower())
    return Headers(
        sender=sender,
        sender_name=name,
        recipients=tuple(mailbox for value in fields.all("to", "cc") for mailbox in mailboxes(value)),
        delivered_to=addresses(fields.all(*_DELIVERED_TO)),
        message_id=next(iter(message_ids(fields.get("message-id"))), ""),
        references=tuple(dict.fromkeys(references)),
        written_at=_seconds(fields.get("date")),
        subject=subject,
        fresh_subject="" if _PREFIX.match(subject) else subject,
        language=language[0] if language else "",
        robot=robot_by_headers(fields, envelope_sender, sender, subject),
    )


def _seconds(date: str) -> float | None:
    try:
        parts = parsedate_tz(date[:100])
        return mktime_tz(parts) if parts else None
    except (ValueError, OverflowError, IndexError):
        return None
