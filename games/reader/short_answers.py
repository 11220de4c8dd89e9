"""Recognises the answer with which a reply opens: yes, no or the number of a choice, in ordinary forms."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from .moves.phrases import PHRASES, Tag
from .moves.tokenizer import PhraseTable, atoms_of, lexicon, phrases_in

_MAX_LENGTH = 300  # of the line
_MAX_GREETINGS = 2  # lines before it
_PIECE = re.compile(r"[^\s,،.!]+\s*|\S\s*")
_AND = re.compile(r"^(?:and|و)\s+", re.IGNORECASE)
_PUNCTUATION = frozenset(",،.!۔…:;؛-–—#()[]\"“”«»'*_`")
_CLAUSE_ENDS = frozenset(",،.!۔…:;؛-–—")


class ShortAnswer(NamedTuple):
    word: str  # "yes", "no", or "" if it is only a number
    number: int = 0  # of a choice or a card; -1 for "the last"
    line: str = ""
    rest: str = ""  # what the line says besides
    is_casual: bool = False  # "ok", which may be no answer at all
    stands_apart: bool = True  # unlike the "no" of "no idea"


def opening_answer(lines: Sequence[str]) -> ShortAnswer | None:
    """Return the answer on the first line that is more than a greeting, if it begins with one."""
    for line in islice(filter(None, lines), _MAX_GREETINGS + 1):
        atoms = atoms_of(line[: _MAX_LENGTH + 1])
        if len(line) <= _MAX_LENGTH and (answer := _answer(atoms, line)):
            return answer
        if not (0 < len(atoms) <= 5 and _meaning_at(atoms, 0)[0] == "manners"):
            break
    return None


def _answer(atoms: list[str], line: str) -> ShortAnswer | None:
    """Read clause after clause for as long as each only answers, thanks or apologises."""
    said: set[str | int] = set()
    settled, settled_at, at = set(said), 0, 0
    while at < len(atoms):
        meaning, length = _meaning_at(atoms, at)
        if meaning is None:
            break
        said |= {meaning} - {"manners", "neutral"}
        at += length
        if at == len(atoms) or atoms[at - 1] in _CLAUSE_ENDS or (meaning in ("yes", "no") and at == length):
            settled, settled_at = set(said), at
    if atoms[settled_at : settled_at + 1] in (["?"], ["؟"]):
        return None
    is_casual = "agrees" in settled and not settled & {"yes", "no"}  # "ok, never mind" is a no
    words = {"yes"} if is_casual else settled & {"yes", "no"}
    numbers = [each for each in settled if isinstance(each, int)]
    if len(words) > 1 or len(numbers) > 1 or not (words or numbers) or ("no" in words and numbers):
        return None
    rest = _text_after(line, settled_at)
    stands_apart = not rest or atoms[settled_at - 1] in _CLAUSE_ENDS
    return ShortAnswer(str(next(iter(words), "")), next(iter(numbers), 0), line, rest, is_casual, stands_apart)


def _text_after(line: str, atoms_read: int) -> str:
    """Return the line as it was written, without the pieces that hold only its first atoms."""
    pieces = _PIECE.findall(line)
    while pieces and (atoms_read := atoms_read - len(atoms_of(pieces[0]))) >= 0:
        del pieces[0]
    return _AND.sub("", "".join(pieces).strip())


def _meaning_at(atoms: list[str], at: int) -> tuple[str | int | None, int]:
    atom = atoms[at]
    meaning, length = _phrases().longest_at(atoms, at)
    tagged, tagged_length = lexicon().longest_at(atoms, at)
    if meaning and (length >= tagged_length or not tagged):
        return meaning, length
    if atom.isdecimal() and len(atom) <= 2:
        return int(atom) or None, 1
    if tagged and tagged[0] in (Tag.NUMBER, Tag.ORDINAL):
        is_pronoun = atom == "one" and at and atoms[at - 1] not in ("number", "option", "choice", ",")
        return "neutral" if is_pronoun else tagged[1], tagged_length
    if tagged and tagged[0] is Tag.COURTESY:
        return "manners", tagged_length
    is_emoji = not atom.isalnum() and ord(atom[0]) > 0x2000 and atom not in "❌✖🚫⛔🤔❓" and not tagged
    return "neutral" if atom in _PUNCTUATION or is_emoji else None, 1


@cache
def _phrases() -> PhraseTable[str | int]:
    entries: list[tuple[str, str | int]] = []
    for language in PHRASES.values():
        for name, phrases in language.answers.items():
            entries += ((phrase, -1 if name == "last" else name) for phrase in phrases_in(phrases))
    return PhraseTable(entries)
