"""Reads the body and the message class from Outlook's winmail.dat (TNEF, specified in MS-OXTNEF).

The library tnefparse repeats a loop as often as the file says, so 21 bytes can keep it busy for minutes. Here every
step consumes input.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from .charsets import decode
from .rtf import rtf_body

_SIGNATURE = bytes.fromhex("789f3e22")
_MAX_ITEMS = 2000  # attributes, and also values in the list of properties
_MESSAGE_LEVEL = 1  # the other level is that of attachments
_MESSAGE_CLASS, _BODY, _PROPERTIES, _CODE_PAGE = 0x8008, 0x800C, 0x9003, 0x9007
_PLAIN_PROPERTY, _RTF_PROPERTY, _HTML_PROPERTY, _INTERNET_CODE_PAGE = 0x1000, 0x1009, 0x1013, 0x3FDE
_FIRST_NAMED_PROPERTY = 0x8000
_UNICODE, _MULTIPLE = 0x1F, 0x1000
_VARIABLE_TYPES = (0x0D, 0x1E, _UNICODE, 0x102)
_FIXED_SIZES = {1: 4, 2: 4, 3: 4, 4: 4, 5: 8, 6: 8, 7: 8, 0x0A: 4, 0x0B: 4, 0x14: 8, 0x40: 8, 0x48: 16}


@dataclass(frozen=True)
class Winmail:
    """What a winmail.dat says about its message. Whatever is missing or damaged is empty."""

    message_class: str  # such as "IPM.Note"
    plain: str
    html: str


def read_winmail(data: bytes) -> Winmail:
    """Read a winmail.dat. Never raises."""
    attributes = dict(_attributes(data))
    properties: dict[int, tuple[int, bytes]] = {}
    with suppress(struct.error, KeyError):  # keep the properties before the damage
        for name, kind, value in _properties(attributes.get(_PROPERTIES, b"")):
            properties[name] = (kind, value)
    charset = _charset(attributes.get(_CODE_PAGE, b""))

    def text_of(name: int, charset: str) -> str:
        kind, value = properties.get(name, (0, b""))
        return (value.decode("utf_16_le", "replace") if kind == _UNICODE else decode(value, charset)).rstrip("\0")

    plain = text_of(_PLAIN_PROPERTY, charset) or decode(attributes.get(_BODY, b"").rstrip(b"\0"), charset)
    html = text_of(_HTML_PROPERTY, _charset(properties.get(_INTERNET_CODE_PAGE, (0, b""))[1]) or charset)
    if not (plain.strip() or html) and _RTF_PROPERTY in properties:
        text, is_html = rtf_body(properties[_RTF_PROPERTY][1])
        plain, html = ("", text) if is_html else (text, "")
    return Winmail(attributes.get(_MESSAGE_CLASS, b"")[:255].rstrip(b"\0").decode("latin-1"), plain, html)


def _charset(code_page: bytes) -> str:
    return f"cp{int.from_bytes(code_page[:4], 'little')}" if code_page else ""


def _attributes(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the name and value of each whole attribute of the message itself."""
    at = 6 if data.startswith(_SIGNATURE) else len(data)
    for _ in range(_MAX_ITEMS):
        if at + 9 > len(data):
            return
        level, name, _type, length = struct.unpack_from("<BHHI", data, at)
        start, at = at + 9, at + 9 + length + 2  # a checksum follows the value
        if level == _MESSAGE_LEVEL and at <= len(data):
            yield name, data[start : start + length]


def _properties(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Yield the name, type and value of each MAPI property. Raises struct.error or KeyError at damage."""
    at, values = 4, 0

    def take(size: int) -> bytes:
        nonlocal at
        [value] = struct.unpack_from(f"{size}s", data, at)
        at += size + -size % 4
        return bytes(value)

    def number() -> int:
        return int.from_bytes(take(4), "little")

    while at < len(data) and values < _MAX_ITEMS:
        kind, name = struct.unpack("<HH", take(4))
        if name >= _FIRST_NAMED_PROPERTY:
            take(16)
            take(number() if number() else 4)  # a name in words, or in a number
        single = kind & ~_MULTIPLE
        count = number() if kind & _MULTIPLE or single in _VARIABLE_TYPES else 1
        values += count or 1
        for _ in range(min(count, _MAX_ITEMS)):
            yield name, kind, take(number() if single in _VARIABLE_TYPES else _FIXED_SIZES[single])
