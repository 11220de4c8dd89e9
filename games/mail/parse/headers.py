"""Reads a mail's headers into `Headers`: who sent it, to whom, and in reply to what."""

import re
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from . import relays, subjects
from .automated import robot_reason_in_headers
from .header_syntax import (
    HeaderFields,
    body_start,
    decode_words,
    parse_addresses,
    parse_mailboxes,
    parse_message_ids,
    repair_line_endings,
)
from .limits import MAX_HEADER_BYTES

_DELIVERED_TO_FIELDS = (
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
_LANGUAGE = re.compile(r"[a-z]{2,3}(?![a-z])")


@dataclass(frozen=True)
class Headers:
    """A mail's decoded headers. Addresses are in lower case, ids keep their brackets, and missing values are empty."""

    sender: str
    sender_name: str
    recipients: tuple[tuple[str, str], ...]  # (name, address), from To and Cc
    delivered_to: tuple[str, ...]
    message_id: str
    references: tuple[str, ...]  # In-Reply-To, then References, newest first
    written_at: float | None  # the Date header as Unix time, so by the sender's clock
    subject: str
    non_reply_subject: str  # the subject without tags, unless it is ours or marked as a reply or a forward
    language: str  # such as "fa", without a region
    relayed: bool  # a list, a group address or an Exchange rule passed it on
    robot: str  # why the mail is taken to be automated, or "" for a person's


def parse_headers(raw: bytes, envelope_sender: str | None = None) -> Headers:
    """Parse only the headers. `envelope_sender` is None if unknown, and "" or "<>" if null. Never raises."""
    raw = repair_line_endings(raw[:MAX_HEADER_BYTES])
    return headers_from_fields(HeaderFields(raw[: body_start(raw, 0, len(raw))]), envelope_sender)


def headers_from_fields(fields: HeaderFields, envelope_sender: str | None) -> Headers:
    name, sender = relays.author(fields)
    subject = decode_words(fields.get("subject"))
    references = parse_message_ids(fields.get("in-reply-to")) + parse_message_ids(fields.get("references"))[::-1]
    language = _LANGUAGE.match((fields.get("content-language") or fields.get("accept-language")).lower())
    from_list = relays.came_through_list(fields)
    return Headers(
        sender=sender,
        sender_name=name,
        recipients=tuple(mailbox for value in fields.all("to", "cc") for mailbox in parse_mailboxes(value)),
        delivered_to=parse_addresses(fields.all(*_DELIVERED_TO_FIELDS)),
        message_id=next(iter(parse_message_ids(fields.get("message-id"))), ""),
        references=tuple(dict.fromkeys(references)),
        written_at=_parse_date(fields.get("date")),
        subject=subject,
        non_reply_subject=subjects.fresh_text(subject, from_list=from_list),
        language=language[0] if language else "",
        relayed=from_list or relays.redirected_by_exchange(fields, sender),
        robot=robot_reason_in_headers(fields, envelope_sender, sender, subject),
    )


def _parse_date(date: str) -> float | None:
    try:
        parts = parsedate_tz(date[:100])
        return mktime_tz(parts) if parts else None
    except (ValueError, OverflowError, IndexError):
        return None
