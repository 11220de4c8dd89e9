"""Reading a file that holds one JSON record, or one a line, as people really save it."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

MAX_RECORD = 5_000_000  # characters
MAX_DEPTH = 20
_CHUNK = 65536
_MARKS = re.compile(r'["\\{}\[\]]')
_BETWEEN = " \t\r\n\ufeff\x1a"  # files that were joined keep their byte-order marks
_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class BadRecord(ValueError):
    """`move` counts from 1, and is 0 where the fault lies elsewhere in the record."""

    def __init__(self, reason: str, move: int = 0) -> None:
        super().__init__(reason)
        self.reason, self.move = reason, move

    def in_record(self, number: int) -> str:
        return f"record {number}{f', move {self.move}' if self.move else ''}: {self.reason}"


def read_records(file: BinaryIO) -> Iterator[dict[str, Any]]:
    """Each record as soon as its last byte has come. A JSON list of records is read too. Raises BadRecord."""
    splitter = _Splitter()
    for text in _decoded(file):
        for record in splitter.feed(text):
            yield _parsed(record)
    if splitter.depth or splitter.in_list:
        raise BadRecord("the file ends in the middle of a record")


def _decoded(file: BinaryIO) -> Iterator[str]:
    read = getattr(file, "read1", file.read)  # whatever has come, without waiting for more
    chunk = file.read(4)
    unmarked = "utf-16-be" if chunk[:1] == b"\0" else "utf-16-le" if chunk[1:2] == b"\0" else "utf-8"
    encoding = next((name for mark, name in _ENCODINGS if chunk.startswith(mark)), unmarked)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "strict")
    try:
        while chunk:
            yield decoder.decode(chunk)
            chunk = read(_CHUNK)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise BadRecord(f"the file is not valid {encoding.upper()}; save it as UTF-8") from None


class _Splitter:
    """Finds where each record ends, looking at every character once."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.size = self.depth = 0
        self.in_list = self.in_string = self.escaped = False

    def feed(self, text: str) -> Iterator[str]:
        start, skip_to = 0, int(self.escaped)
        for mark in _MARKS.finditer(text):
            at, char = mark.start(), mark[0]
            if at < skip_to:
                continue
            if self.in_string:
                self.in_string, skip_to = char != '"', at + 2 if char == "\\" else 0
            elif not self.depth:
                self._between(text[start:at], char)
                start = at if self.depth else at + 1
            elif char == '"':
                self.in_string = True
            elif char in "{[":
                self.depth += 1
                if self.depth > MAX_DEPTH:
                    raise BadRecord(f"it is nested more than {MAX_DEPTH} deep, or a record in it is not closed")
            elif char in "}]":
                self.depth -= 1
                if not self.depth:
                    self._keep(text[start : at + 1])
                    yield "".join(self.pieces)
                    self.pieces, self.size, start = [], 0, at + 1
        self.escaped = skip_to > len(text)
        if self.depth:
            self._keep(text[start:])
        else:
            self._between(text[start:])

    def _between(self, gap: str, mark: str = "") -> None:
        if mark == ("]" if self.in_list else "["):
            self.in_list, mark = not self.in_list, ""
        if stray := gap.strip(_BETWEEN + ",") or mark.strip("{"):
            raise BadRecord(f"a record is a JSON object and begins with {{, not with {stray[:20]!r}")
        self.depth = int(mark == "{")

    def _keep(self, piece: str) -> None:
        self.pieces.append(piece)
        self.size += len(piece)
        if self.size > MAX_RECORD:
            raise BadRecord(f"it is longer than {MAX_RECORD:,} characters")


def _parsed(text: str) -> dict[str, Any]:
    try:
        text.encode()
        record: dict[str, Any] = json.loads(text, object_pairs_hook=_once_each)
    except UnicodeError:
        raise BadRecord("it is not valid UTF-8; save the file as UTF-8") from None
    except json.JSONDecodeError as problem:
        raise BadRecord(
            f"it is not valid JSON: {problem.msg}, at its line {problem.lineno}, column {problem.colno}"
        ) from None
    except BadRecord:
        raise
    except ValueError:
        raise BadRecord("it holds a number with too many digits") from None
    return record


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise BadRecord(f"it gives {key[:40]!r} twice, with different values")
    return found
