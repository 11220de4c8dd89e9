"""Tells whether the words after a yes take it back, or at least weaken it."""

from collections.abc import Iterable
from itertools import islice

from .moves.phrases import Tag
from .moves.terms import cues_in
from .moves.tokenizer import atoms_of, tokenize

_MAX_LINES = 5
_MAX_LENGTH = 300  # of a line
_WEAKENS = frozenset({"no", "retract", "pause", "undecided", "hedge", "condition", "but", "correct"})
_MAX_ATOMS_OF_A_RETRACTION = 5


def weakens_a_yes(lines: Iterable[str]) -> bool:
    """Return whether there is any sign of doubt. For what cannot be undone, such as resigning, that is too much."""
    for atoms in _atoms(lines):
        cues = set().union(*cues_in(atoms))
        if cues & _WEAKENS or "?" in atoms or "؟" in atoms:
            return True
        if len(atoms) == 1 and not cues and tokenize(atoms[0])[0].tag is Tag.WORD:
            break  # a name, below which a footer may say anything
    return False


def takes_back_a_yes(lines: Iterable[str]) -> bool:
    """Return whether a line retracts, as "wait, no" or "I changed my mind" does, and "Can't wait!" does not."""
    for atoms in _atoms(lines):
        cues = cues_in(atoms)
        hesitates = len(atoms) <= _MAX_ATOMS_OF_A_RETRACTION and ("pause" in cues[0] or atoms[0] in ("no", "نه"))
        if hesitates or any("retract" in each for each in cues):
            return True
    return False


def _atoms(lines: Iterable[str]) -> list[list[str]]:
    return [atoms for line in islice(filter(None, lines), _MAX_LINES) if (atoms := atoms_of(line[:_MAX_LENGTH]))]
