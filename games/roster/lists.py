"""Reads a roster that has no columns: a person a line, or a mail's To and Cc lines."""

import re
from collections.abc import Iterator

from games.text import _

from .cells import Line
from .entries import RosterBuilder, no_address, quote, several_addresses
from .headings import heading_of, language_code
from .mailboxes import address_spans, read_mailbox

_RECIPIENTS = re.compile(
    r"\s*\**(?:to|cc|bcc|from|reply-to|(?:required|optional)(?: attendees)?|attendees|به|از|رونوشت|گیرندگان|گیرنده)"
    r" ?:\**",
    re.IGNORECASE,
)
_OTHER_FIELD = re.compile(
    r"\s*\**(?:subject|date|sent|when|where|importance|mailed-by|signed-by|security|موضوع|تاریخ) ?:"
    r"|\s*-{3,20} ?(?:forwarded|original) \w+ ?-{3}",
    re.IGNORECASE,
)
_TITLE_WORD = re.compile(
    r"\b(?:splendor|league|tournament|ladder|club|roster|list|players|members|participants|(?:table|sheet) ?\d|20\d\d"
    r"|لیگ|مسابقات|باشگاه|فهرست|لیست|اعضای?|بازیکنان)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[^:@<\",;]{1,60}(?<!mailto):(?=\s)", re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:[•◦▪●‣·\uf0b7]\s*|(?:[-*+–—]|>+|\(?\d{1,4}(?:[.):]| ?[-–])|#\d{1,4})\s+)(?:\[[ xX]\] )?")
_BARE_NUMBER = re.compile(r"\s*(\d{1,4})[.) ] *")
_QUOTED = r'(?<!\\)"(?:[^"\\@]|\\.){0,200}"|“[^“”@]{0,200}”|\([^()@]{0,200}\)'
_SEMICOLONS, _COMMAS = ";؛\t|", ",،"
_AND = re.compile(r"(?<!\S)(?:and|&|و)\s")
_COMMA_NAME = re.compile(r'([^,"<@]{1,50},[^,"<@]{2,50})<[^<]*')
_COMMA_NAMES = re.compile(r'(?:[^,"<@;]{1,50},[^,"<@;]{2,50}<[^<>]{1,300}>(?:,|\s*$)){2,}\s*')
_MAX_FOLDED_NAME = 200
_MAX_TITLES = 3


def without_bullets(lines: list[Line]) -> list[Line]:
    """Remove the lines' bullets and numbers. A bare number is removed only if the lines count up from 1."""
    filled = [line for line in lines if "@" in line.text]
    numbers = [int(found[1]) if (found := _BARE_NUMBER.match(line.text)) else 0 for line in filled]
    marker = _BARE_NUMBER if len(filled) > 1 and numbers == list(range(1, len(filled) + 1)) else _BULLET
    found_in = ((line, _BULLET.match(line.text) or marker.match(line.text)) for line in lines)
    return [Line(line.number, line.text[found.end() :]) if found else line for line, found in found_in]


def without_titles(lines: list[Line], builder: RosterBuilder) -> list[Line]:
    """Skip the titles of a roster that has no header. Only its words tell one from a person who lacks an address."""
    count = 0
    for line in lines[:_MAX_TITLES]:
        text = line.text.strip(' \t",;|')
        if re.search(r"[@,;|،؛\t]|\w\.[a-z]{2}", text) or not _TITLE_WORD.search(text):
            break
        builder.note_title(line)
        count += 1
    return lines[count:]


def is_remark(text: str) -> bool:
    """Return whether a line is plainly no person's: "Players:", "# Office league" or a mail's subject."""
    plain = text.strip().strip('",;')
    return bool(_OTHER_FIELD.match(text)) or ("@" not in text and (plain.endswith(":") or plain.startswith("#")))


def has_recipients(lines: list[Line]) -> bool:
    return any(_RECIPIENTS.match(line.text) and "@" in line.text for line in lines)


def read_list(lines: list[Line], builder: RosterBuilder) -> None:
    for line in _unfold(lines):
        read_line(line, builder)


def read_line(line: Line, builder: RosterBuilder) -> None:
    """Read a line that names one person or several."""
    if is_remark(line.text):
        builder.note_title(line)
        return
    if "@" not in line.text and all(map(heading_of, re.findall(r"[\w-]+", line.text) or [""])):
        builder.note_header(line)
        return
    field = _RECIPIENTS.match(line.text)
    text = line.text[field.end() :] if field else line.text
    addresses = read_mailbox(text).addresses
    if len(addresses) > 1 and (label := _LABEL.match(text)) and ": " not in text[label.end() :]:
        builder.note_title(Line(line.number, label[0]))
        text = text[label.end() :]
    if ";" not in text and (unquoted := _COMMA_NAME.fullmatch(text)):  # or a person without an address, and another
        builder.note(_("Line {line}: “{name}” was read as one name.", line=line.number, name=quote(unquoted[1])))
    if _COMMA_NAMES.fullmatch(text):  # Byron, Ada <ada@example.org>, Okri, Ben <ben@example.org>
        text = text.replace(">,", ">;")
    pieces = list(_pieces(text, is_header_field=bool(field)))
    if len(addresses) > 1 and not field and "<" not in text and _names_one_person(pieces):
        builder.refuse(line, several_addresses(addresses))
    elif len(addresses) == 1 and not field and "<" not in text and sum("@" in piece for piece in pieces) == 1:
        _read_person(Line(line.number, text), builder)  # its separator stands between the name and the address
    else:
        for piece in pieces:
            _read_person(Line(line.number, piece), builder)


def _unfold(lines: list[Line]) -> Iterator[Line]:
    """Where a long To line is folded inside a name or before its address, move that name to the next line."""
    carried = ""
    for line, following in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        text, was_carried, carried = carried + line.text.lstrip(), bool(carried), ""
        spans, field = address_spans(text), _RECIPIENTS.match(text)
        start = spans[-1][1] if spans else field.end() if field else 0
        tail = re.search(r"[,;،؛]" if spans else "", text[start:])
        rest = text[start + tail.end() :] if tail else ""
        continues = following.text[:1] in (" ", "\t", "<") or rest.count('"') % 2 == 1
        is_recipients = field or was_carried or "<" in text
        if is_recipients and continues and "@" in following.text and 0 < len(rest.strip()) < _MAX_FOLDED_NAME:
            text, carried = text[: -len(rest)], f"{rest} "
        if text.strip() and not _RECIPIENTS.fullmatch(text.rstrip()):
            yield Line(line.number, text)


def _pieces(text: str, is_header_field: bool) -> Iterator[str]:
    """Split a line into one piece for each person. A comma stays in a name where it cannot be separating people."""
    for part in _split(text, _SEMICOLONS):
        between_commas = _split(part, _COMMAS)
        is_one_person = len(between_commas) == 2 and "@" not in between_commas[0] and "@" in between_commas[1]
        for piece in [part] if is_one_person and ("<" in part or not is_header_field) else between_commas:
            yield from _split_at_spaces(piece)


def _split(text: str, separators: str) -> list[str]:
    cuts = [found.start() for found in re.finditer(f"{_QUOTED}|([{separators}])", text) if found[1]]
    pieces = (text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [piece.strip() for piece in pieces if re.search(r"[\w@]", piece)]


def _split_at_spaces(piece: str) -> list[str]:
    """Split `a@example.org b@example.org`, or `Ada <a@example.org> and Ben <b@example.org>`."""
    piece = piece[joiner.end() :] if (joiner := _AND.match(piece)) else piece
    if len(read_mailbox(piece).addresses) < 2:
        return [piece]
    parts = re.split(r"(?<=>)\s" if "<" in piece else r"\s", _AND.sub("", piece))
    parts = [part for part in parts if part.strip()]
    return parts if all("@" in part for part in parts) else [piece]


def _names_one_person(pieces: list[str]) -> bool:
    """Return whether the pieces are a name with several addresses, rather than several people."""
    first, *others = map(read_mailbox, pieces)
    return bool(first.before) and not any(other.before or other.after for other in others)


def _read_person(line: Line, builder: RosterBuilder) -> None:
    mailbox = read_mailbox(line.text)
    language = mailbox.after if language_code(mailbox.after) else ""
    after = "" if language else mailbox.after
    if not mailbox.addresses:
        builder.refuse(line, no_address())
    elif mailbox.before and after and len(mailbox.addresses) == 1:
        cause = _("“{text}” follows the name and the address. Delete it, or give it a line.", text=quote(after))
        builder.refuse(line, cause)
    else:
        builder.add(line, mailbox.before or after, mailbox.addresses, language)
