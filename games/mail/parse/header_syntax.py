"""Parses header fields: folding, parameters, encoded words, addresses and message ids.

The standard library's parsers take several times as long on a plain reply, and quadratic time or a deep recursion on
some malformed fields. These take one pass and never raise.
"""

import binascii
import re
from itertools import groupby
from urllib.parse import unquote

from .charsets import decode, normalize_line

_MAX_VALUE_BYTES = 16 * 1024
_NAME = rb"[!-9;-~]{1,100}[ \t]{0,8}:"
_STARTS_WITH_FIELD = re.compile(_NAME + rb"|From ")
_NO_FIELD = re.compile(rb"\n(?![ \t]|%b)" % _NAME)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"^([!-9;-~]{1,100})[ \t]{0,8}:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,60})\?([bBqQ])\?([^?]*)\?=")
_PARAMETER = re.compile(r'[;\s]([\w-]{1,40})(\*\d{0,3}\*?)? ?= ?(?:"([^"]*)"?|([^;\s]*))')
_ADDRESS_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"?|\([^()]*\)?|<[^<>]*>?|[,;:]|[^"(<,;:]+')
_ADDRESS = re.compile(r'[^\s<>@,;:"()\[\]\\]{1,128}@[^\s<>@,;:"()\[\]\\]{1,253}')
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_NOT_BASE64 = bytes(byte for byte in range(256) if not (bytes([byte]).isalnum() or byte in b"+/="))


class HeaderFields:
    """The fields of one header block, looked up by lower-case name."""

    def __init__(self, block: bytes) -> None:
        self._values: dict[str, list[bytes]] = {}
        for name, value in _FIELD.findall(block):
            self._values.setdefault(name.decode().lower(), []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def get(self, name: str) -> str:
        """Return the field's first value, unfolded, or ""."""
        values = self._values.get(name)
        return _unfold(values[0]) if values else ""

    def all(self, *names: str) -> list[str]:
        return [_unfold(value) for name in names for value in self._values.get(name, ())]

    def keyword(self, name: str) -> str:
        """Return the field's first value in lower case, without parameters or comments."""
        value = self.get(name)
        return value and value.partition(";")[0].partition("(")[0].strip().partition(" ")[0].lower()

    def parameter(self, name: str, parameter: str) -> str:
        """Return the value of one of the field's parameters, with its RFC 2231 pieces joined, or ""."""
        pieces = []
        for key, suffix, quoted, bare in _PARAMETER.findall(self.get(name)):
            if key.lower() == parameter:
                value: str = quoted or bare
                if not suffix:
                    return value
                pieces.append(unquote(value.split("'", 2)[-1]) if suffix.endswith("*") else value)
        return "".join(pieces)


def body_start(raw: bytes, start: int, end: int) -> int:
    """Return the index at which the body of the mail or part `raw[start:end]` begins."""
    if not _STARTS_WITH_FIELD.match(raw, start, end):
        return start
    found = _BLANK_LINE.search(raw, start, end) or _NO_FIELD.search(raw, start, end)
    return found.end() if found else end


def repair_line_endings(raw: bytes) -> bytes:
    """Undo what saving a mail to a file may do: remove a byte order mark and leading blank lines, and fix bare CRs."""
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    return raw if b"\n" in raw[:2000] else raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decode_words(value: str) -> str:
    """Return a field's text as one normalised line, with its RFC 2047 encoded words decoded."""
    if "=?" in value:
        pieces: list[tuple[str, bytes]] = []
        position = 0
        for word in _ENCODED_WORD.finditer(value):
            between = value[position : word.start()]
            if between.strip():
                pieces.append(("", between.encode("utf-8", "replace")))
            data = word[3].encode("utf-8", "replace")
            data = decode_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
            pieces.append((word[1].partition("*")[0].lower(), data))
            position = word.end()
        # Some senders split one character between two words, so adjacent words are decoded together.
        runs = groupby(pieces, key=lambda piece: piece[0])
        value = "".join(decode(b"".join(data for _, data in run), label) for label, run in runs) + value[position:]
    return " ".join(normalize_line(value).split())


def parse_mailboxes(value: str) -> list[tuple[str, str]]:
    """Return the (name, lower-case address) pairs of an address list."""
    found = []
    phrase: list[str] = []
    comment = bracketed = ""
    for token in (*_ADDRESS_TOKEN.findall(value), ","):
        if token in ",;":
            text = "".join(phrase).strip()
            address = bracketed or text.rpartition(" ")[2]
            if _ADDRESS.fullmatch(address) and address.isprintable():
                found.append((decode_words(text if bracketed else comment).strip("'"), address.lower()))
            elif text and token == "," and not bracketed and len(phrase) < 4:
                phrase.append(",")  # an unquoted "Example, Robin <…>"
                continue
            phrase, comment, bracketed = [], "", ""
        elif token == ":":
            phrase = []
        elif token[0] == "<":
            bracketed = token.strip("<> \t").rpartition(":")[2].replace('"', "")
        elif token[0] == "(":
            comment = token.strip("()")
        elif token[0] == '"':
            phrase.append(token[1:].removesuffix('"').replace("\\", ""))
        else:
            phrase.append(token)
    return found


def parse_addresses(values: list[str]) -> tuple[str, ...]:
    """Return the addresses in several field values, without duplicates."""
    return tuple(dict.fromkeys(address for value in values for _, address in parse_mailboxes(value)))


def parse_message_ids(value: str) -> list[str]:
    """Return the message ids in a field, each in angle brackets even if it came without them."""
    value = decode_words(value) if "=?" in value else value
    return _MESSAGE_ID.findall("".join(value.split()) if "<" in value else f"<{value}>")


def decode_base64(data: bytes) -> bytes:
    """Decode base64 that may be truncated, or padded in the middle."""
    pieces = data.translate(None, _NOT_BASE64).split(b"=")
    return b"".join(
        binascii.a2b_base64((piece[:-1] if len(piece) % 4 == 1 else piece) + b"==") for piece in pieces if piece
    )


def _unfold(value: bytes) -> str:
    value = value[:_MAX_VALUE_BYTES].translate(None, b"\r\n").strip()
    return (value.decode() if value.isascii() and b"\x1b" not in value else decode(value)).replace("\t", " ")
