"""Splits a plan such as "buy 17 else reserve 57 then take red red" into turns and choices."""

from games.engine.lexer import phrase_pattern
from games.engine.vocabulary import VOCABULARIES

ELSE, THEN = (
    phrase_pattern(phrase for language in VOCABULARIES.values() for phrase in language.commands[keyword])
    for keyword in ("else", "then")
)


def split_plan(normalized: str) -> list[list[str]]:
    """Return the choices of each turn. The first is empty if the text begins with "else" or "then"."""
    return [ELSE.split(turn) for turn in THEN.split(normalized)]


def first_choice(normalized: str) -> str:
    return split_plan(normalized)[0][0]
