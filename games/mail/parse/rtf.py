"""Converts the compressed RTF in a winmail.dat to text, or to the HTML that Outlook wrapped in it (MS-OXRTFEX).

The library striprtf takes seconds on a kilobyte of font table. This takes one pass.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from compressed_rtf import decompress

from .charsets import decode

MAX_COMPRESSED_BYTES = 128 * 1024  # it can grow eightfold

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)|"
    rb"(?P<brace>[{}])|(?P<text>[^\\{}\r\n\0]+)",
    re.DOTALL,
)
_CODE_PAGE = re.compile(rb"\\ansicpg(\d{3,5})")
_NOT_TEXT = frozenset({b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"object", b"pntext", b"listtext"})
_HIDING = frozenset({b"v", b"strike", b"deleted", b"htmlrtf"})
_CHARACTERS = {
    **dict.fromkeys((b"par", b"line", b"row", b"cell", b"\n", b"\r"), "\n"),
    b"tab": "\t",
    b"~": " ",
    b"_": "-",
    b"emdash": "—",
    b"endash": "–",
    b"lquote": "‘",
    b"rquote": "’",
    b"ldblquote": "“",
    b"rdblquote": "”",
    b"zwnj": "\u200c",
    b"\\": "\\",
    b"{": "{",
    b"}": "}",
}


@dataclass(frozen=True)
class _Group:
    """The state that a pair of braces saves and restores."""

    skipped: bool = False
    hidden_by: frozenset[bytes] = frozenset()
    fallback_length: int = 1  # characters after a Unicode one, for readers that know no Unicode


def rtf_body(compressed: bytes) -> tuple[str, bool]:
    """Return the document's text and whether that is HTML. The text is "" if it is damaged or too large."""
    if len(compressed) > MAX_COMPRESSED_BYTES:
        return "", False
    try:
        source: bytes = decompress(compressed)
    except Exception:  # the library raises nothing more specific
        return "", False
    is_html, code_page = rb"\fromhtml" in source[:200], _CODE_PAGE.search(source, 0, 200)
    charset = f"cp{int(code_page[1])}" if code_page else ""
    texts = []
    for is_bytes, run in groupby(_pieces(source, is_html), key=lambda piece: isinstance(piece, bytes)):
        joined = b"".join(
            piece if isinstance(piece, bytes) else piece.encode("utf_16_le", "surrogatepass") for piece in run
        )
        texts.append(decode(joined, charset) if is_bytes else joined.decode("utf_16_le", "replace"))
    return "".join(texts), is_html


def _pieces(source: bytes, is_html: bool) -> list[bytes | str]:
    """Return the visible text in order: as bytes where it is in the document's code page."""
    pieces: list[bytes | str] = []
    group, outer_groups, to_skip = _Group(), [], 0
    for token in _TOKEN.finditer(source):
        control, number = token["word"] or token["symbol"], int(token["number"] or 1)
        piece: bytes | str = b""
        if token["brace"] == b"{":
            outer_groups.append(group)
        elif token["brace"]:
            group = outer_groups.pop() if outer_groups else group
        elif not control:
            text = token["text"] or bytes.fromhex(token["hex"].decode())
            piece, to_skip = text[to_skip:], max(to_skip - len(text), 0)
        elif control == b"u":
            piece, to_skip = chr(number % 0x10000), group.fallback_length
        elif control in _CHARACTERS:
            piece = _CHARACTERS[control]
        else:
            group = _after_control(group, control, number, is_html)
        if piece and not group.skipped and not group.hidden_by:
            pieces.append(piece)
    return pieces


def _after_control(group: _Group, control: bytes, number: int, is_html: bool) -> _Group:
    if control == b"*" or control in _NOT_TEXT:
        return replace(group, skipped=True)
    if control == b"htmltag" and is_html:
        return _Group(fallback_length=group.fallback_length)
    if control in _HIDING:
        return replace(group, hidden_by=group.hidden_by | {control} if number else group.hidden_by - {control})
    if control == b"plain":
        return replace(group, hidden_by=group.hidden_by & {b"htmlrtf"})
    return replace(group, fallback_length=max(number, 0)) if control == b"uc" else group
