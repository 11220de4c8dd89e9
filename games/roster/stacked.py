"""Rewrites a roster whose fields are labelled, or stand one below the other, as one person a line."""

import re

from games.text import _

from .cells import Line
from .entries import RosterBuilder
from .mailboxes import read_mailbox

_NAME_LABEL = re.compile(r"^\s*(?:name|full name|نام) ?:", re.IGNORECASE)
_ADDRESS_LABEL = re.compile(r"(?<!\w)(?:e-?mail|ایمیل)(?: address)? ?:(?= {0,9}[^\s@]{1,64}@)", re.IGNORECASE)


def without_labels(lines: list[Line]) -> list[Line]:
    """Remove the labels from `Name: Ada, Email: ada@example.org`."""
    if not any(_ADDRESS_LABEL.search(line.text) for line in lines):
        return lines
    return [Line(line.number, _ADDRESS_LABEL.sub("", _NAME_LABEL.sub("", line.text))) for line in lines]


def unstacked(lines: list[Line], builder: RosterBuilder) -> list[Line]:
    """Join each name with the address below it, if all lines alternate so, as when a page of contacts is copied."""
    names, addresses = lines[::2], lines[1::2]
    if len(lines) < 4 or len(lines) % 2 or not (all(map(_is_name, names)) and all(map(_is_address, addresses))):
        return lines
    builder.note(_("Each name was read with the address on the line below it."))
    pairs = zip(names, addresses, strict=True)
    return [Line(name.number, f"{name.text.strip()}\t{address.text.strip()}") for name, address in pairs]


def _is_name(line: Line) -> bool:
    return not re.search(r"[@:;\t]|\w\.[a-z]{2}|,\s*$", line.text.strip())  # nor a mistyped address or an empty cell


def _is_address(line: Line) -> bool:
    mailbox = read_mailbox(line.text)
    return len(mailbox.addresses) == 1 and not mailbox.before and not mailbox.after
