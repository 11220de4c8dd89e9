"""Finds the addresses in a piece of text, and the name that is written beside them.

`email.utils.getaddresses` is not used, because it drops or alters what it cannot parse, and a typo must be reported.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header, make_header

_WORD = re.compile(r"[^\s<>()\[\],;:|\"“”«»،؛•–—]+")
_MAILTO = re.compile(r"\b(?:mailto|smtp):", re.IGNORECASE)
_AROUND_ADDRESS = "'‘’`*-.…"
_AROUND_NAME = " \t,;:|،؛-–—→/"
_QUOTES = ('""', "''", "“”", "‘’", "«»", "()", "[]", "**", "``")
_MAX_NAME_TEXT = 400


@dataclass(frozen=True)
class Mailbox:
    addresses: list[str]  # as typed, each once
    before: str  # the text before the first address
    after: str  # the rest, without the addresses
    bracketed: bool  # whether brackets set the address apart from the name


def address_spans(text: str) -> list[tuple[int, int]]:
    """Return where each word with an @ starts and ends."""
    return [word.span() for word in _WORD.finditer(text) if "@" in word[0]] if "@" in text else []


def read_mailbox(text: str) -> Mailbox:
    """Split text such as `"Roy, Cleo" <cleo@example.org>` into its addresses and the words around them."""
    text = _MAILTO.sub("", text)
    spans = address_spans(text)
    if not spans:
        return Mailbox([], bare_name(text), "", False)
    typed = (text[start:end].strip(_AROUND_ADDRESS) for start, end in spans)
    addresses = list({address.lower(): address for address in typed}.values())
    before = text[: spans[0][0]]
    gaps = zip(spans, [*spans[1:], (len(text), 0)], strict=True)
    after = " ".join(text[end:start] for (_start, end), (start, _end) in gaps)
    opened, bracketed = (
        before.rstrip(" <([").removesuffix(" =").removesuffix("->"),
        before.rstrip().endswith(("<", "(", "[")) or "<" in after,
    )
    if opened.count('"') % 2 and '"' in after:  # the quotes hold the address too
        opened, after = opened.replace('"', ""), after.replace('"', "")
    after = after.lstrip(" <>)]") if re.search(r"\w", after) else ""
    return Mailbox(addresses, bare_name(opened), bare_name(after), bracketed)


def bare_name(text: str) -> str:
    """Return a name without the separators, quotes and brackets around it."""
    name = text.strip(_AROUND_NAME)[:_MAX_NAME_TEXT]
    while len(name) > 1 and name[0] + name[-1] in _QUOTES and (name[0] not in name[1:-1] or name[0] in '*"'):
        inner = name[1:-1].replace('\\"', '"').replace('""', '"')
        if name[0] == '"' and re.search(r'"\s*[,;\t]', inner):  # two quoted cells
            break
        name = inner.strip()
    if name.startswith("=?"):  # as it stands in a mail's source
        with suppress(HeaderParseError, LookupError, ValueError):
            name = str(make_header(decode_header(name)))
    return name if name.strip("\"'“”«» ") else ""
