"""Splits the words that describe a new game into terms: rivals, rules, the clock and so on."""

from collections.abc import Iterator

from games.engine.modules import MODULES
from games.engine.ruleset import PRESETS
from games.engine.vocabulary import VOCABULARIES

from .calendar_words import CALENDAR_TERMS
from .terms import Term, split_terms, term_table

BOT_LEVELS = ("easy", "medium", "hard", "master")
UNKNOWN_LEVEL = "?"
EVERYDAY_WORDS = ("post", "city")  # they name no module in "with Emily Post", or alone in "New post"


def _vocabulary_terms() -> Iterator[tuple[str, Term]]:
    yield from ((key, term) for key, term in CALENDAR_TERMS.items() if term.kind in ("number", "hour", "day", "week"))
    for vocabulary in VOCABULARIES.values():
        named = {name: vocabulary.commands[name] for name in ("bot", *BOT_LEVELS, *PRESETS)}
        for kind, phrases in (*named.items(), *vocabulary.game_options.items()):
            yield from ((phrase, Term(kind, text=phrase)) for phrase in phrases)


_TERMS = term_table(_vocabulary_terms())


def game_option_terms(text: str) -> list[Term]:
    """Return the text's terms. An unknown word beside "bot" is a level, and one after "with" is a "friend"."""
    terms = split_terms(text, _TERMS)
    capitalised = {word.lower().strip(",.") for word in text.split() if word[0].isupper()}
    for at, term in enumerate(terms):
        before, after = (terms[near].kind if 0 <= near < len(terms) else "" for near in (at - 1, at + 1))
        if term.kind in MODULES and term.text in capitalised and term.text in EVERYDAY_WORDS:
            if before in ("with", "friend", "surname") and after != "some module":
                terms[at] = Term("friend" if before == "with" else "surname")
        elif term.kind != "unknown":
            continue
        elif before == "bot" or after == "bot":
            terms[at] = Term(UNKNOWN_LEVEL)
        elif before == "with" and (term.text in capitalised or not term.text.isascii()):
            terms[at] = Term("friend")
        elif before in ("friend", "surname") and term.text in capitalised:
            terms[at] = Term("surname")
    return terms


def option_kinds(text: str) -> set[str] | None:
    """Return the kinds of the text's terms, or None unless all of it describes a game."""
    kinds = {term.kind for term in game_option_terms(text)}
    stray_time = kinds & {"hour", "day", "week"} and "per move" not in kinds  # "a game in two weeks"
    stray_number = any(char.isdecimal() for char in text) and not kinds & {"bot", "players", "per move", "address"}
    return None if stray_time or stray_number or kinds & {"unknown", "figures"} else kinds
