"""Parses a whole mail into `ParsedMail`: its headers, whether it is automated, and the text that its sender wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import subjects
from .automated import robot_reason_in_body, robot_reason_in_relayed_text
from .bounce_reports import Report, parse_report
from .header_syntax import HeaderFields
from .headers import Headers, headers_from_fields
from .html_text import html_lines
from .limits import MAX_TEXT_LENGTH, Unreadable
from .mime import SMIME_TYPES, Part, parse_parts
from .plain_text import join_wrapped_lines, plain_lines
from .quotes import own_lines
from .tnef import Winmail, read_winmail
from .typed_in_quote import typed_in_quote

# Samsung's mail program drops the line breaks of the plain part, which is then unusable:
# "-------- Original message --------From: …".
_LOST_LINE_BREAKS = re.compile(r"[^-\n] --------[^-\s]")
# An HTML editor's list gets bullets or numbers in the plain part, and a number there would be read as a count.
_LIST_ITEM = re.compile(r"(?:[-*•·o]|\d\d?[.)])\s")
_HTML_LIST = re.compile(r"<li[\s>]|mso-list:", re.IGNORECASE)


@dataclass(frozen=True)
class ParsedMail:
    """An incoming mail. `report` is set if it is a bounce or a complaint."""

    headers: Headers
    robot: str  # why the headers or the body show the mail to be automated, or "" for a person's
    report: Report | None
    _root: Part = field(repr=False)
    _winmail: list[Part] = field(repr=False)  # the texts inside a winmail.dat

    def reply_texts(self) -> Iterator[list[str]]:
        """Yield the sender's own lines from the plain text, then from the HTML, which is parsed only if needed.

        A winmail.dat is read if they hold nothing. Lines are in NFKC and stripped. "" stands for a paragraph break or
        a removed quote.
        """
        if self._winmail and not any(_reply_texts(self._root)):
            return (_reply_text([part]) for part in self._winmail)
        return _reply_texts(self._root)

    def uncertain_lines(self) -> list[str]:
        """Return lines that the sender may or may not have written. A move in them is offered, and never played.

        They come from inside a quote and from the subject of a reply, and none is a line of our own mail.
        """
        plain, html = _displayed_parts(self._root, "text/plain"), _displayed_parts(self._root, "text/html")
        bodies = [[] if _lost_line_breaks(plain) else plain, [] if html == plain else html, self._winmail[:1]]
        passages = [typed_in_quote(_lines(parts, with_quotes=True)) for parts in bodies]
        passages.append(subjects.typed_text(self.headers.subject))
        if not any(map(any, passages)):
            return []
        seen = {self.headers.non_reply_subject, *(line for text in self.reply_texts() for line in text)}
        uncertain: list[str] = []
        for passage in passages:
            for line in [*join_wrapped_lines(passage), ""]:
                if line and line not in seen:
                    uncertain.append(line)
                elif uncertain and uncertain[-1]:
                    uncertain.append("")
            seen.update(uncertain)
        return uncertain[:-1]

    def search(self, pattern: re.Pattern[str]) -> list[str]:
        """Return every match of `pattern` in the text parts, including their quotes and markup."""
        texts = (part.text for part in (*self._root.walk(), *self._winmail) if part.type.startswith("text/"))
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
    winmail = next((read_winmail(part.content()) for part in parts if part.is_winmail), Winmail("", "", ""))
    robot = headers.robot or robot_reason_in_body(parts, opening, winmail.message_class)
    if headers.relayed and not robot:
        robot = robot_reason_in_relayed_text(headers.subject, _reply_text(displayed), opening)
    if not robot and (opening.lstrip().startswith("-----BEGIN PGP MESSAGE-----") or _is_encrypted(parts, displayed)):
        raise Unreadable("encrypted")
    return ParsedMail(headers, robot, parse_report(headers, parts) if robot else None, root, _text_parts(winmail))


def _text_parts(winmail: Winmail) -> list[Part]:
    fields = HeaderFields(b"Content-Type: text; charset=utf-8")
    texts = {"text/plain": winmail.plain, "text/html": winmail.html}
    return [
        Part(fields, kind, memoryview(text.encode(errors="replace"))) for kind, text in texts.items() if text.strip()
    ]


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


def _lost_line_breaks(parts: list[Part]) -> bool:
    return any(_LOST_LINE_BREAKS.search(part.text, 0, 10_000) for part in parts)


def _reply_texts(root: Part) -> Iterator[list[str]]:
    plain, html = _displayed_parts(root, "text/plain"), _displayed_parts(root, "text/html")
    if plain != html and not _lost_line_breaks(plain):
        lines = _reply_text(plain)
        if not (any(map(_LIST_ITEM.match, lines)) and any(_HTML_LIST.search(part.text) for part in html)):
            yield lines
    if html:
        yield _reply_text(html)


def _reply_text(parts: list[Part]) -> list[str]:
    """Return the sender's own lines from `parts`, read as one text."""
    lines = own_lines(_lines(parts))
    hard_wrapped = all(part.type != "text/html" and not _is_flowed(part) for part in parts)
    return join_wrapped_lines(lines) if hard_wrapped else lines


def _lines(parts: list[Part], *, with_quotes: bool = False) -> list[str]:
    """Return the normalised lines of `parts`. `with_quotes` keeps those of quotes in HTML."""
    lines: list[str] = []
    length = 0
    for part in parts:
        if part.type == "text/html":
            lines += html_lines(part.text, with_quotes=with_quotes)
        else:
            flowed = _is_flowed(part)
            delsp = flowed and part.fields.parameter("content-type", "delsp").lower() == "yes"
            lines += plain_lines(part.text, flowed=flowed, delsp=delsp)
        lines.append("")
        length += len(part.text)
        if length > MAX_TEXT_LENGTH:
            break
    return lines


def _is_flowed(part: Part) -> bool:
    return part.fields.parameter("content-type", "format").lower() == "flowed"
