"""Splits a mail into its tree of MIME parts. A body is neither copied nor decoded until it is needed."""

import binascii
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from .charsets import decode
from .header_syntax import HeaderFields, body_start, decode_base64, repair_line_endings
from .limits import MAX_BYTES, MAX_DEPTH, MAX_HEADER_BYTES, MAX_PARTS, Unreadable
from .smime import signed_content

SMIME_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_TNEF_TYPES = ("application/ms-tnef", "application/vnd.ms-tnef")


@dataclass(eq=False)
class Part:
    """One MIME part. An attached message is not parsed, so it has no children."""

    fields: HeaderFields
    type: str
    body: memoryview
    children: list["Part"] = field(default_factory=list)

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def content(self) -> bytes:
        """Return the body with its transfer encoding undone."""
        encoding = self.fields.keyword("content-transfer-encoding").strip('"')
        if encoding == "base64":
            return decode_base64(bytes(self.body))
        if encoding == "quoted-printable":
            return binascii.a2b_qp(self.body)
        return bytes(self.body)

    @cached_property
    def text(self) -> str:
        content = self.content()
        label = self.fields.parameter("content-type", "charset")
        if not label and self.type == "text/html":
            label = content[:2000].lower().partition(b"charset=")[2].lstrip(b"\"'")[:30].decode("latin-1")
            label = label.replace("'", '"').replace(">", '"').partition('"')[0]
        return decode(content, label)

    @property
    def is_winmail(self) -> bool:
        return self.type in _TNEF_TYPES or (self.type.startswith("application/") and self.name.lower() == "winmail.dat")

    @property
    def name(self) -> str:
        return self.fields.parameter("content-disposition", "filename") or self.fields.parameter("content-type", "name")

    @property
    def is_attachment(self) -> bool:
        if self.fields.keyword("content-disposition") == "attachment":
            return True
        name = self.name
        return bool(name) and not name.startswith(("msg.", "message."))  # mutt and some gateways name the body


def parse_parts(raw: bytes) -> Part:
    """Split a mail into its parts and return the root. Raises only Unreadable, if the mail exceeds a limit."""
    if len(raw) > MAX_BYTES:
        raise Unreadable("size", MAX_BYTES)
    raw = repair_line_endings(raw)
    return _Parser().part(raw, 0, len(raw), depth=0)


class _Parser:
    """Parses parts recursively, counting parts and header bytes across the whole mail."""

    def __init__(self) -> None:
        self.parts = 0
        self.header_bytes = 0

    def part(self, raw: bytes, start: int, end: int, depth: int, default: str = "text/plain") -> Part:
        body = body_start(raw, start, end)
        self.parts += 1
        self.header_bytes += body - start
        if depth > MAX_DEPTH:
            raise Unreadable("depth", MAX_DEPTH)
        if self.parts > MAX_PARTS:
            raise Unreadable("parts", MAX_PARTS)
        if self.header_bytes > MAX_HEADER_BYTES:
            raise Unreadable("headers", MAX_HEADER_BYTES)
        fields = HeaderFields(raw[start:body])
        if body == start and raw.startswith((b"\r\n", b"\n"), start, end):
            body = raw.index(b"\n", start) + 1
        kind = fields.keyword("content-type")
        part = Part(fields, kind if "/" in kind else default, memoryview(raw)[body:end])
        if part.type.startswith("multipart/"):
            boundary = fields.parameter("content-type", "boundary").rstrip().encode("utf-8", "replace")
            inner = "message/rfc822" if part.type == "multipart/digest" else "text/plain"
            part.children = [self.part(raw, *span, depth + 1, inner) for span in _part_spans(raw, body, end, boundary)]
            if not part.children and part.type in ("multipart/mixed", "multipart/alternative"):
                part.type = "text/plain"  # a gateway flattened the parts but kept the multipart header
        elif part.type in SMIME_TYPES and (content := signed_content(part.content())) is not None:
            part.children = [self.part(content, 0, len(content), depth + 1)]
        return part


def _part_spans(raw: bytes, start: int, end: int, boundary: bytes) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each part between the boundaries. The closing boundary may be missing."""
    if not boundary:
        return
    delimiter = b"\n--" + boundary
    opened = None
    at = max(start - 1, 0)
    # Lines that only start like the boundary (an inner part's, or an attacker's) count too, which bounds the work.
    for _ in range(2 * MAX_PARTS):
        found = raw.find(delimiter, at, end)
        if found < 0:
            if opened is not None:
                yield opened, end
            return
        at = raw.find(b"\n", found + len(delimiter), end)
        at = end if at < 0 else at
        rest = raw[found + len(delimiter) : at].strip()
        if rest in (b"", b"--"):
            if opened is not None:
                yield opened, max(opened, found - (raw[found - 1] == ord("\r")))
            if rest:
                return
            opened = min(at + 1, end)
    raise Unreadable("parts", MAX_PARTS)
