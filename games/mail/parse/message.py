"""A whole mail, read: who or what sent it, and what they wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .automated import robot_by_body
from .bounce_reports import Report, read_report
from .headers import Headers, headers_from_fields
from .html_text import html_lines
from .limits import MAX_TEXT, Unreadable
from .mime import SMIME, Part, parse
from .plain_text import plain_lines, unwrapped
from .quotes import own_lines

# Samsung's plain part has lost its line breaks: "-------- Original message --------From: …".
_RUN_TOGETHER = re.compile(r"[^-\n] --------[^-\s]")


@dataclass(frozen=True)
class ParsedMail:
    head: Headers
    robot: str  # why no person wrote this, by its headers or its body, or ""
    report: Report | None
    _root: Part = field(repr=False)

    def reply_texts(self) -> Iterator[list[str]]:
        """The sender's own lines: first of the plain text, then of the HTML, which is parsed only if asked for.

        Lines are in NFKC and stripped. "" stands for a paragraph break, and for the place of a cut quote.
        """
        plain, rich = _shown(self._root, "text/plain"), _shown(self._root, "text/html")
        if plain != rich and not any(_RUN_TOGETHER.search(part.text, 0, 10_000) for part in plain):
            yield _writing(plain)
        if rich:
            yield _writing(rich)

    def search(self, pattern: re.Pattern[str]) -> list[str]:
        """Each whole match of `pattern` in the text parts, quotes and markup included."""
        texts = (part.text for part in self._root.walk() if part.type.startswith("text/"))
        return [match[0] for text in texts for match in pattern.finditer(text)]


def check_limits(raw: bytes) -> None:
    """Raise Unreadable if the mail's size, parts, depth or headers are past their limit. No text is decoded."""
    parse(raw)


def parse_mail(raw: bytes, envelope_sender: str | None = None) -> ParsedMail:
    """Read a mail. Raises Unreadable past a limit or if a person encrypted it, and nothing else."""
    root = parse(raw)
    head = headers_from_fields(root.fields, envelope_sender)
    parts = list(root.walk())
    shown = _shown(root, "text/plain")
    opening = shown[0].text[:300] if shown else ""
    robot = head.robot or robot_by_body(parts, opening)
    if not robot and (opening.lstrip().startswith("-----BEGIN PGP MESSAGE-----") or _is_sealed(parts, shown)):
        raise Unreadable("encrypted")
    return ParsedMail(head, robot, read_report(head, parts) if robot else None, root)


def _is_sealed(parts: list[Part], shown: list[Part]) -> bool:
    sealed = (part.type == "application/pgp-encrypted" or (part.type in SMIME and not part.children) for part in parts)
    return any(sealed) and not any(part.text.strip() for part in shown)


def _shown(part: Part, preferred: str) -> list[Part]:
    """The text parts that a mail program would show, if it liked the type `preferred` best."""
    if part.type in ("text/plain", "text/html"):
        return [part]
    if part.type == "multipart/alternative":
        choices = [choice for child in part.children if (choice := _shown(child, preferred))]
        liked = [choice for choice in choices if any(one.type == preferred for one in choice)]
        return (liked or choices or [[]])[0]
    children = part.children[:1] if part.type == "multipart/signed" else part.children
    return [one for child in children if child.children or not child.is_attachment for one in _shown(child, preferred)]


def _writing(parts: list[Part]) -> list[str]:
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
        if length > MAX_TEXT:
            break
    return unwrapped(own_lines(lines)) if hard_wrapped else own_lines(lines)
