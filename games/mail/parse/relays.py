"""Recognises a mail that a mailing list, a group address or a mailbox rule passed on.

These add headers that also mark automatic mail. Such a header says nothing about who wrote the mail.
"""

import re

from . import subjects
from .header_syntax import HeaderFields, parse_addresses, parse_mailboxes, parse_message_ids

_LIST_FIELDS = ("list-id", "list-post", "mailing-list", "x-mlserver", "x-mailman-version", "x-google-group-id")
_LIST_SOFTWARE = re.compile(r"owner-|[^@]*[-+](?:bounces?|owner|request|admin|confirm|help|noreply)[@+]")
_REPLY_ADDRESS = re.compile(r"\+[a-z2-7]{24,39}@")
_RELAYING_AGENT = re.compile(r"rule|group|forward|redirect", re.IGNORECASE)


def came_through_list(fields: HeaderFields) -> bool:
    return any(name in fields for name in _LIST_FIELDS) or fields.keyword("precedence") == "list"


def is_members_post(fields: HeaderFields, sender: str, subject: str) -> bool:
    """Return whether a list's mail is one that somebody posted, and not a newsletter or the list's own notice."""
    if _LIST_SOFTWARE.match(sender) or "x-list-administrivia" in fields:
        return False
    return (
        any(name in fields for name in ("in-reply-to", "x-original-sender"))
        or "mailto:" in fields.get("list-post")
        or subjects.is_reply(subject)
        or subjects.is_of_a_tap(subject)
        or any(_REPLY_ADDRESS.search(address) for address in parse_addresses(fields.all("to", "cc")))
    )


def redirected_by_exchange(fields: HeaderFields, sender: str) -> bool:
    """Return whether an Exchange rule or group passed the mail on, marking it `auto-generated` as it did so.

    An out-of-office reply has the same marks. But there the rule is the sender's own, and the mail that set it off
    (the "parent") is the one that is answered.
    """
    rule_owners = parse_addresses(fields.all("x-ms-exchange-inbox-rules-loop"))
    agent = fields.get("x-ms-exchange-generated-message-source")
    if not (rule_owners or _RELAYING_AGENT.search(agent)) or sender in rule_owners:
        return False
    parent = parse_message_ids(fields.get("x-ms-exchange-parent-message-id"))
    if parent and parent == parse_message_ids(fields.get("in-reply-to")):
        return False
    if resenders := parse_addresses(fields.all("resent-from")):
        return sender not in resenders
    return fields.keyword("x-auto-response-suppress") != "all" and (bool(rule_owners) or "group" in agent.lower())


def author(fields: HeaderFields) -> tuple[str, str]:
    """Return the name and address in From or, if a list put its own address there (for DMARC), those it replaced."""
    name, sender = next(iter(parse_mailboxes(fields.get("from"))), ("", ""))
    list_fields = " ".join(fields.all("list-post", "mailing-list", "x-beenthere")).lower()
    if not list_fields or sender not in re.split(r"[\s<>:;?]", list_fields):
        return name, sender
    # Google Groups keeps the author in the first two, and Mailman in the third.
    values = fields.all("x-original-from", "x-original-sender", "x-mailfrom", "reply-to")
    mailboxes = (mailbox for value in values for mailbox in parse_mailboxes(value))
    return next((mailbox for mailbox in mailboxes if mailbox[1] != sender), (name, sender))
