"""Reads a roster in any of the forms that people save or paste. Each line gives people, a bad row or a note."""

import codecs
import re

from games.core.declined import Declined
from games.text import _

from .cells import Line
from .entries import MAX_PEOPLE, RosterBuilder, too_many_people
from .layout import Header, find_header, find_separator
from .lists import has_recipients, read_list, without_bullets, without_titles
from .rows import Roster
from .stacked import unstacked, without_labels
from .tables import read_table

__all__ = ["MAX_PEOPLE", "MAX_ROSTER_BYTES", "MAX_ROSTER_LENGTH", "decode_roster", "read_roster"]

MAX_ROSTER_LENGTH = 500_000
MAX_ROSTER_BYTES = 1_000_000
MAX_LINES = 10_000
_BINARY_FORMATS = {
    b"PK\x03\x04": "XLSX, DOCX, Numbers, ODS, ZIP",
    b"\xd0\xcf\x11\xe0": "XLS, DOC, MSG",
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
}
_TEXT_FORMATS = {
    r"BEGIN:VCARD": "vCard",
    r"BEGIN:VCALENDAR": "iCalendar",
    r"\{\\rtf": "RTF",
    r'(\[\s*)?\{\s*"': "JSON",
    r"<(!doctype|\?xml|html|table)[\s>]": "HTML, XML",
    r"dn: \w+=": "LDIF",
}
_DIRECTION_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)
_NO_CONTENT = re.compile(r"[\s,;،؛|:+=_*`~\x1a\u2500-\u257f-]*|```\w*")  # an empty row, a rule or a code fence


def decode_roster(data: bytes) -> str:
    """Return a roster file's text. Raises Declined unless it is UTF-8, or UTF-16 with a byte-order mark."""
    for start, kind in _BINARY_FORMATS.items():
        if data.startswith(start):
            raise _other_format(kind)
    if len(data) > MAX_ROSTER_BYTES:
        raise Declined(_("A roster's file has at most {most} bytes.", most=MAX_ROSTER_BYTES))
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeError:
        raise _not_utf8() from None
    if "\0" in text:
        raise _not_utf8()
    return text


def read_roster(text: str) -> Roster:
    """Read a roster. Raises Declined if it is past a limit or is no list at all. An empty one has no people."""
    if len(text) > MAX_ROSTER_LENGTH:
        raise Declined(_("A roster has at most {most} characters.", most=MAX_ROSTER_LENGTH))
    if text.count("@") > MAX_LINES:  # contact exports give several addresses for a person
        raise Declined(too_many_people())
    lines = without_labels(_content_lines(text))
    if "\0" in text:
        raise _not_utf8()
    for start, kind in _TEXT_FORMATS.items():
        if re.match(start, "".join(line.text for line in lines[:3]).lstrip(), re.IGNORECASE):
            raise _other_format(kind)
    stated = _SEPARATOR_LINE.fullmatch(lines[0].text) if lines else None
    declared, lines = (stated[1], lines[1:]) if stated else ("", lines)
    builder, header = RosterBuilder(), find_header(lines, declared)
    if _is_from_a_mail(lines, header):
        read_list(without_bullets(lines), builder)
    elif header:
        _read_with_header(lines, header, builder)
    else:
        _read_without_header(lines, declared, builder)
    return builder.roster()


def _other_format(kind: str) -> Declined:
    return Declined(
        _("This kind of file ({kind}) cannot be read. Save or export it as “CSV UTF-8”, or paste its cells.", kind=kind)
    )


def _not_utf8() -> Declined:
    return Declined(_("The file is not text in UTF-8. Save it as “CSV UTF-8”, or copy its cells and paste them."))


def _content_lines(text: str) -> list[Line]:
    texts = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text)).splitlines()
    lines = [Line(number, each) for number, each in enumerate(texts, 1) if not _NO_CONTENT.fullmatch(each)]
    if len(lines) > MAX_LINES:
        raise Declined(_("A roster has at most {most} lines.", most=MAX_LINES))
    return lines


def _is_from_a_mail(lines: list[Line], header: Header | None) -> bool:
    """A To line below a table's header does not count, because a contact's notes may quote a mail."""
    above = lines[: lines.index(header.row.line)] if header and len(header.row.filled()) > 1 else lines
    return has_recipients(above[:10])


def _read_with_header(lines: list[Line], header: Header, builder: RosterBuilder) -> None:
    at = lines.index(header.row.line)
    for line in lines[:at]:
        if "@" in line.text.replace(" @ ", ""):  # "Splendor @ work" is a title
            builder.refuse(line, _("It has an address, but stands above the header. Move it below, or delete it."))
        else:
            builder.note_title(line)
    builder.note_header(header.row.line)
    if len(header.row.filled()) == 1:
        _read_without_header(lines[at + 1 :], "", builder)
    else:
        read_table(lines[at + 1 :], header.separator, header.row, builder)


def _read_without_header(lines: list[Line], declared: str, builder: RosterBuilder) -> None:
    lines = unstacked(without_bullets(without_titles(lines, builder)), builder)
    if separator := declared or find_separator(lines):
        read_table(lines, separator, None, builder)
    else:
        read_list(lines, builder)
