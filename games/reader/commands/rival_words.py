"""Reads whom a challenge names: a person as people type names, a rung, or the entrant whom a tapped link tagged."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from games.engine.lexer import ACTIONS, normalize, tokenize
from games.engine.vocabulary import VOCABULARIES

from .phrases import DOUBTS, NO_RIVALS, RIVAL_FILLERS

_MAX_WORDS = 7
_TAG = re.compile(r"\[id ?(\d{1,15})\]\W*$")
_CLAUSE_END = re.compile(r"[,،;؛:!?؟…—]|\w{3}[.۔] | [-–] ")  # a full stop after an initial or a title ends none
_WORD = re.compile(r"[^\W_]+")
_NUMBERS = {
    normalize(word): number
    for vocabulary in VOCABULARIES.values()
    for number, words in enumerate(vocabulary.numbers, 1)
    for word in words
}


class Rival(NamedTuple):
    """Whom a text names. At most one field is set."""

    entrant: int = 0
    rung: int = 0
    words: tuple[str, ...] = ()


def tagged(name: str, entrant_id: int) -> str:
    """Return the argument that names this entrant, however the ladder or the name changes."""
    return f"{unpunctuated(name)} [id{entrant_id}]".strip()  # a bare number would pass for the rung


def unpunctuated(name: str) -> str:
    """Return the name as an offer spells it, which is as one clause."""
    return " ".join("".join(char if char.isalnum() or char == "\u200c" else " " for char in name).split())


def has_tag(text: str) -> bool:
    return bool(_TAG.search(normalize(text)))


def could_be_a_rival(text: str) -> bool:
    """Return whether the text can follow "challenge". "accepted" cannot, nor anything that would hide a move."""
    if has_tag(text):
        return True
    if not 0 < len(text.split()) <= _MAX_WORDS or NO_RIVALS.begin(text) or DOUBTS.found_in(text):
        return False
    return not (_CLAUSE_END.search(text) or any(word.name in ACTIONS for word in tokenize(text)))


def read_rival(text: str) -> Rival:
    if tag := _TAG.search(normalize(text)):
        return Rival(entrant=int(tag[1]))
    words = _words(RIVAL_FILLERS.removed_from(text)) or _words(text)
    if len(words) == 1 and (words[0].isdecimal() or words[0] in _NUMBERS):
        return Rival(rung=_NUMBERS.get(words[0]) or int(words[0][:6]))
    return Rival(words=words)


def people_named(words: tuple[str, ...], names: Mapping[int, str]) -> list[int]:
    """Return the keys of all whom the words can mean: by a whole name, by part of it, or with an initial."""
    parts = {key: _words(RIVAL_FILLERS.removed_from(name)) or _words(name) for key, name in names.items()}
    whole = [key for key, own in parts.items() if "".join(own) == "".join(words)]
    if len(whole) == 1 and len(parts[whole[0]]) > 1:
        return whole
    return [key for key, own in parts.items() if key in whole or _is_part_of(words, own)]


def _is_part_of(words: tuple[str, ...], name: tuple[str, ...]) -> bool:
    initials = {word[0] for word in name if word not in words}
    return any(word in name for word in words) and all(word in name or word in initials for word in words)


def _words(text: str) -> tuple[str, ...]:
    """Return the words without case or accents, which people often leave out."""
    letters = unicodedata.normalize("NFKD", normalize(text))
    return tuple(_WORD.findall(normalize("".join(char for char in letters if not unicodedata.combining(char)))))
