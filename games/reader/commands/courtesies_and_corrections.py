"""Recognises courtesies ("please", "thanks") and corrections ("sorry, I meant") around a command."""

from games.engine.lexer import normalize, phrase_pattern
from games.engine.vocabulary import VOCABULARIES

_COURTESY = phrase_pattern(word for vocabulary in VOCABULARIES.values() for word in vocabulary.courtesies)
_CORRECTION = phrase_pattern(word for vocabulary in VOCABULARIES.values() for word in vocabulary.corrections)


def strip_courtesies(line: str) -> str:
    """Return the normalised line with its courtesies and commas replaced by spaces."""
    return _COURTESY.sub(" ", normalize(line)).replace(",", " ").replace("،", " ")


def is_retraction(line: str) -> bool:
    """Return whether the line begins with a correction, and so may take back the command above it."""
    return bool(_CORRECTION.match(normalize(line[:40])))
