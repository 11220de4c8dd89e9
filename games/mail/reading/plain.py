"""A text/plain part as lines, with flowed paragraphs joined and PGP's clear-signing taken off."""

import re

from .charsets import tidy
from .limits import MAX_TEXT

_SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"
_SIGNATURE = "-----BEGIN PGP SIGNATURE-----"
_SIGNATURE_END = "-----END PGP SIGNATURE-----"
_ARMOUR_FIELD = re.compile(r"(?:Hash|Charset|Comment|NotDashEscaped): ")


def plain_lines(text: str, *, flowed: bool = False, delsp: bool = False) -> list[str]:
    """The tidy lines of `text`. Quoted ones keep their `>`."""
    lines = text[:MAX_TEXT].replace("\r\r\n", "\n").splitlines()
    if len(text) > MAX_TEXT:
        lines.pop()  # half of `buy 17` is another move
    if flowed:
        lines = _unflow(lines, delsp)
    lines = [line and tidy(line) for line in lines]
    return _unsign(lines) if _SIGNED in lines else lines


def _unflow(lines: list[str], delsp: bool) -> list[str]:
    """Join each line that ends in a space to the next of the same quote depth (RFC 3676)."""
    joined = []
    pieces: list[str] = []
    open_depth = 0
    for line in lines:
        text = line.lstrip(">")
        depth = len(line) - len(text)
        text = text.removeprefix(" ")
        if pieces and (depth != open_depth or text in ("", "-- ")):
            joined.append(">" * open_depth + "".join(pieces))
            pieces = []
        if text.endswith(" ") and text != "-- " and not text.isspace():
            pieces.append(text[:-1] if delsp else text)
            open_depth = depth
        elif pieces:
            joined.append(">" * depth + "".join(pieces) + text)
            pieces = []
        else:
            joined.append(line)
    if pieces:
        joined.append(">" * open_depth + "".join(pieces))
    return joined


def _unsign(lines: list[str]) -> list[str]:
    kept = []
    place = "outside"
    for line in lines:
        if line == _SIGNED:
            place = "armour"
        elif line == _SIGNATURE:
            place = "signature"
        elif place == "signature":
            place = "outside" if line == _SIGNATURE_END else place
        elif place == "outside":
            kept.append(line)
        elif place == "text" or not _ARMOUR_FIELD.match(line):
            place = "text"
            kept.append(line.removeprefix("- "))
    return kept
