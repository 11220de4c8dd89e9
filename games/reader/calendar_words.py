"""Splits a text into the terms of dates, times and durations, in every language of the vocabulary."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.lexer import normalize, phrase_key
from games.engine.vocabulary import VOCABULARIES


class Term(NamedTuple):
    """One word or number of a date or time. The kind "figures" is digits with separators, such as 5/1 or 22:00."""

    kind: str  # a key of `Vocabulary.calendar`, or: number, figures, weekday, month, jalali month, unknown
    value: int = 0
    text: str = ""


_WORD = re.compile(r"\d+(?:[/.:-]\d+)*|[^\W\d_]+")


def _vocabulary_terms() -> Iterator[tuple[str, Term]]:
    for vocabulary in VOCABULARIES.values():
        for kind, phrases in vocabulary.calendar.items():
            term = Term("number", int(kind)) if kind.isdecimal() else Term(kind)
            yield from ((phrase, term) for phrase in phrases)
        named = {"weekday": vocabulary.weekdays, "month": vocabulary.months, "jalali month": vocabulary.jalali_months}
        for kind, lists in {**named, "number": vocabulary.numbers}.items():
            yield from ((phrase, Term(kind, value)) for value, phrases in enumerate(lists, 1) for phrase in phrases)


_TERMS = {phrase_key(phrase).replace("-", ""): term for phrase, term in _vocabulary_terms()}


def calendar_terms(text: str) -> list[Term]:
    """Return the text's terms without filler words. The longest known phrase, of up to three words, wins."""
    words, terms, at = _WORD.findall(normalize(text)), [], 0
    while at < len(words):
        length = next((n for n in (3, 2, 1) if "".join(words[at : at + n]) in _TERMS), 0)
        if length:
            terms.append(_TERMS["".join(words[at : at + length])])
        elif words[at].isdecimal():
            terms.append(Term("number", int(words[at][:6]), words[at]))
        else:
            terms.append(Term("figures" if words[at][0].isdecimal() else "unknown", text=words[at]))
        at += length or 1
    return [term for term in terms if term.kind != "filler"]


def is_date_or_time(text: str) -> bool:
    """Return whether the text begins with a calendar term and holds at most one unknown word."""
    kinds = [term.kind for term in calendar_terms(text)]
    return bool(kinds) and kinds[0] != "unknown" and kinds.count("unknown") <= 1
