"""Words around a command that are no part of it: courtesies, and the words of someone who corrects themselves."""

from games.engine.parsing import MAX_LENGTH, clear_move
from games.engine.vocabulary import VOCABULARIES
from games.engine.words import any_of, fold

_COURTESY = any_of(word for language in VOCABULARIES.values() for word in language.courtesies)
_CORRECTION = any_of(word for language in VOCABULARIES.values() for word in language.corrections)


def without_courtesies(line: str) -> str:
    """Folded, and with no commas."""
    return _COURTESY.sub(" ", fold(line)).replace(",", " ").replace("،", " ")


def takes_back(line: str) -> bool:
    return bool(_CORRECTION.match(fold(line[:40])))


def move_in_correction(line: str) -> str | None:
    """The move in "Sorry, I meant buy 17". A line that only speaks of one, as "I nearly said buy 17", has none."""
    rest, corrections = _CORRECTION.subn(" ", fold(line[: MAX_LENGTH + 1]))
    move = clear_move(rest.rstrip("?؟ ")) if corrections else None
    return None if move is None else str(move)
