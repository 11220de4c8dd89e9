"""Words around a command that are no part of it: courtesies, and the words of someone who corrects themselves."""

from games.engine.lexer import normalize, phrase_pattern
from games.engine.parsing import MAX_MOVE_LENGTH, try_parse
from games.engine.vocabulary import VOCABULARIES

_COURTESY = phrase_pattern(word for language in VOCABULARIES.values() for word in language.courtesies)
_CORRECTION = phrase_pattern(word for language in VOCABULARIES.values() for word in language.corrections)


def strip_courtesies(line: str) -> str:
    """Folded, and with no commas."""
    return _COURTESY.sub(" ", normalize(line)).replace(",", " ").replace("،", " ")


def is_retraction(line: str) -> bool:
    return bool(_CORRECTION.match(normalize(line[:40])))


def move_in_correction(line: str) -> str | None:
    """The move in "Sorry, I meant buy 17". A line that only speaks of one, as "I nearly said buy 17", has none."""
    rest, corrections = _CORRECTION.subn(" ", normalize(line[: MAX_MOVE_LENGTH + 1]))
    move = try_parse(rest.rstrip("?؟ ")) if corrections else None
    return None if move is None else str(move)
