"""Finding out why mail would not go round, and saying what to fix."""

from typing import NamedTuple


class Finding(NamedTuple):
    verdict: str  # "ok", "note" or "FIX"
    words: str


def ok(words: str) -> Finding:
    return Finding("ok", words)


def note(words: str) -> Finding:
    return Finding("note", words)


def fix(words: str) -> Finding:
    return Finding("FIX", words)
