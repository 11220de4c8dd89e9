"""The checks of `splendor doctor`, which find out why mail is not sent or received and say what to fix."""

from typing import NamedTuple


class Finding(NamedTuple):
    """The result of one check, as it is printed for the operator."""

    verdict: str  # "ok", "note" or "FIX"
    text: str


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    return Finding("note", text)


def fix(text: str) -> Finding:
    return Finding("FIX", text)
