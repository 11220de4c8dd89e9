"""Converts a text/plain part to lines, joining wrapped paragraphs and removing PGP clear-signing."""

import re

from .charsets import normalize_line
from .limits import MAX_TEXT_LENGTH

_SIGNED = "-----BEGIN PGP SIGNED MESSAGE-----"
_SIGNATURE = "-----BEGIN PGP SIGNATURE-----"
_SIGNATURE_END = "-----END PGP SIGNATURE-----"
_WRAP_COLUMNS = range(71, 81)
_ARMOUR_FIELD = re.compile(r"(?:Hash|Charset|Comment|NotDashEscaped): ")


def plain_lines(text: str, *, flowed: bool = False, delsp: bool = False) -> list[str]:
    """Return the normalised lines of `text`; quoted ones keep their `>`. `flowed` and `delsp` are as in RFC 3676."""
    lines = text[:MAX_TEXT_LENGTH].replace("\r\r\n", "\n").splitlines()
    if len(text) > MAX_TEXT_LENGTH:
        lines.pop()  # drop the truncated line: `buy 17` cut short would be another move
    if flowed:
        lines = _join_flowed_lines(lines, delsp)
    lines = [line and normalize_line(line) for line in lines]
    return _strip_clear_signing(lines) if _SIGNED in lines else lines


def was_wrapped(above: str, line: str) -> bool:
    """Return whether `line` continues `above`, which ends in mid-sentence just where the next word would not fit."""
    if not line or not 50 < len(above) < _WRAP_COLUMNS.stop or not (above[-1].isalnum() or above[-1] in ",،;"):
        return False
    return len(above) + 1 + len(line.partition(" ")[0]) > _WRAP_COLUMNS.start


def join_wrapped_lines(lines: list[str]) -> list[str]:
    """Join lines that a mail program wrapped, so a long plan stays whole and a sentence's last word is no command."""
    paragraphs: list[list[str]] = []
    for line in lines:
        if paragraphs and was_wrapped(paragraphs[-1][-1], line) and not line[0].isupper():
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(pieces) for pieces in paragraphs]


def _join_flowed_lines(lines: list[str], delsp: bool) -> list[str]:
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


def _strip_clear_signing(lines: list[str]) -> list[str]:
    """Remove PGP's armour, signature and dash-escaping, and keep the signed text."""
    kept = []
    section = "outside"
    for line in lines:
        if line == _SIGNED:
            section = "armour"
        elif line == _SIGNATURE:
            section = "signature"
        elif section == "signature":
            section = "outside" if line == _SIGNATURE_END else section
        elif section == "outside":
            kept.append(line)
        elif section == "text" or not _ARMOUR_FIELD.match(line):
            section = "text"
            kept.append(line.removeprefix("- "))
    return kept
