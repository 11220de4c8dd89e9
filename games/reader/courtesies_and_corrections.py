"""Recognises courtesies ("please", "thanks") and corrections ("sorry, I meant") around a command."""

from games.engine.lexer import normalize, phrase_pattern
from games.engine.parsing import MAX_MOVE_LENGTH, try_parse
from games.engine.vocabulary import VOCABULARIES

_COURTESY = phrase_pattern(word for vocabulary in VOCABULARIES.values() for word in vocabulary.courtesies)
_CORRECTION = phrase_pattern(word for vocabulary in VOCABULARIES.values() for word in vocabulary.corrections)


def strip_courtesies(line: str) -> str:
    """Return the normalised line with its courtesies and commas replaced by spaces."""
    return _COURTESY.sub(" ", normalize(line)).replace(",", " ").replace("،", " ")


def is_retraction(line: str) -> bool:
    """Return whether the line begins with a correction, and so may take back the command above it."""
    return bool(_CORRECTION.match(normalize(line[:40])))


def move_in_correction(line: str) -> str | None:
    """Return the move in a line such as "Sorry, I meant buy 17", or None for one such as "I nearly said buy 17"."""
    rest, corrections = _CORRECTION.subn(" ", normalize(line[: MAX_MOVE_LENGTH + 1]))
    move = try_parse(rest.rstrip("?؟ ")) if corrections else None
    return None if move is None else str(move)
