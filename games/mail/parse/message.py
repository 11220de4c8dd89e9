"""Parses a whole mail into `ParsedMail`: its headers, whether it is automated, and the text that its sender wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .automated import robot_reason_in_body
from .bounce_reports import Report, parse_report
from .headers import Headers, headers_from_fields
from .html_text import html_lines
from .limits import MAX_TEXT_LENGTH, Unreadable
from .mime import SMIME_TYPES, Part, parse_parts
from .plain_text import join_wrapped_lines, plain_lines
from .quotes import own_lines

# Samsung's mail program drops the line breaks of the plain part, which is then unusable:
# "-------- Original message --------From: …".
_LOST_LINE_BREAKS = re.compile(r"[^-\n] --------[^-\s]")


@dataclass(frozen=True)
class ParsedMail:
    """An incoming mail. `report` is set if it is a bounce or a complaint."""

    headers: Headers
    robot: str  # why the headers or the body show the mail to be automated, or "" for a person's
    report: Report | None
    _root: Part = field(repr=False)

    def reply_texts(self) -> Iterator[list[str]]:
        """Yield the sender's own lines from the plain text, then from the HTML, which is parsed only if needed.

        Lines are in NFKC and stripped. "" stands for a paragraph break or a removed quote.
        """
        plain, html = _displayed_parts(self._root, "text/plain"), _displayed_parts(self._root, "text/html")
        if plain != html and not any(_LOST_LINE_BREAKS.search(part.text, 0, 10_000) for part in plain):
            yield _reply_text(plain)
        if html:
            yield _reply_text(html)

    def uncertain_lines(self) -> list[str]:
        """Return lines that the sender may or may not have written. A move in them is offered, and never played."""
        return []

    def search(self, pattern: re.Pattern[str]) -> list[str]:
        """Return every match of `pattern` in the text parts, including their quotes and markup."""
        texts = (part.text for part in self._root.walk() if part.type.startswith("text/"))
        return [match[0] for text in texts for match in pattern.finditer(text)]


def check_limits(raw: bytes) -> None:
    """Raise Unreadable if the mail's size, parts, depth or headers exceed their limit. No text is decoded."""
    parse_parts(raw)


def parse_mail(raw: bytes, envelope_sender: str | None = None) -> ParsedMail:
    """Parse a mail. Raises only Unreadable: if it exceeds a limit, or if a person sent it encrypted."""
    root = parse_parts(raw)
    headers = headers_from_fields(root.fields, envelope_sender)
    parts = list(root.walk())
    displayed = _displayed_parts(root, "text/plain")
    opening = displayed[0].text[:300] if displayed else ""
    robot = headers.robot or robot_reason_in_body(parts, opening)
    if not robot and (opening.lstrip().startswith("-----BEGIN PGP MESSAGE-----") or _is_encrypted(parts, displayed)):
        raise Unreadable("encrypted")
    return ParsedMail(headers, robot, parse_report(headers, parts) if robot else None, root)


def _is_encrypted(parts: list[Part], displayed: list[Part]) -> bool:
    encrypted = (
        part.type == "application/pgp-encrypted" or (part.type in SMIME_TYPES and not part.children) for part in parts
    )
    return any(encrypted) and not any(part.text.strip() for part in displayed)


def _displayed_parts(part: Part, preferred: str) -> list[Part]:
    """Return the text parts that a mail program would display if it preferred the content type `preferred`."""
    if part.type in ("text/plain", "text/html"):
        return [part]
    if part.type == "multipart/alternative":
        choices = [choice for child in part.children if (choice := _displayed_parts(child, preferred))]
        matching = [choice for choice in choices if any(one.type == preferred for one in choice)]
        return (matching or choices or [[]])[0]
    children = part.children[:1] if part.type == "multipart/signed" else part.children
    return [
        one
        for child in children
        if child.children or not child.is_attachment
        for one in _displayed_parts(child, preferred)
    ]


def _reply_text(parts: list[Part]) -> list[str]:
    """Return the sender's own lines from `parts`, read as one text."""
    lines: list[str] = []
    length = 0
    hard_wrapped = True
    for part in parts:
        if part.type == "text/html":
            lines += html_lines(part.text)
            hard_wrapped = False
        else:
            flowed = part.fields.parameter("content-type", "format").lower() == "flowed"
            delsp = flowed and part.fields.parameter("content-type", "delsp").lower() == "yes"
            lines += plain_lines(part.text, flowed=flowed, delsp=delsp)
            hard_wrapped = hard_wrapped and not flowed
        lines.append("")
        length += len(part.text)
        if length > MAX_TEXT_LENGTH:
            break
    return join_wrapped_lines(own_lines(lines)) if hard_wrapped else own_lines(lines)
