"""The words of dates and hours, in every language of the vocabulary."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.lexer import normalize, phrase_key
from games.engine.vocabulary import VOCABULARIES


class Term(NamedTuple):
    kind: str  # a key of `Vocabulary.calendar`, or: number, figures, weekday, month, jalali month, unknown
    value: int = 0
    text: str = ""


_ATOM = re.compile(r"\d+(?:[/.:-]\d+)*|[^\W\d_]+")


def _terms() -> Iterator[tuple[str, Term]]:
    for language in VOCABULARIES.values():
        for kind, phrases in language.calendar.items():
            term = Term("number", int(kind)) if kind.isdecimal() else Term(kind)
            yield from ((phrase, term) for phrase in phrases)
        named = {"weekday": language.weekdays, "month": language.months, "jalali month": language.jalali_months}
        for kind, lists in {**named, "number": language.numbers}.items():
            yield from ((phrase, Term(kind, value)) for value, phrases in enumerate(lists, 1) for phrase in phrases)


_TERMS = {phrase_key(phrase).replace("-", ""): term for phrase, term in _terms()}


def calendar_terms(text: str) -> list[Term]:
    atoms, terms, at = _ATOM.findall(normalize(text)), [], 0
    while at < len(atoms):
        length = next((n for n in (3, 2, 1) if "".join(atoms[at : at + n]) in _TERMS), 0)
        if length:
            terms.append(_TERMS["".join(atoms[at : at + length])])
        elif atoms[at].isdecimal():
            terms.append(Term("number", int(atoms[at][:6]), atoms[at]))
        else:
            terms.append(Term("figures" if atoms[at][0].isdecimal() else "unknown", text=atoms[at]))
        at += length or 1
    return [term for term in terms if term.kind != "filler"]


def is_date_or_time(text: str) -> bool:
    kinds = [term.kind for term in calendar_terms(text)]
    return bool(kinds) and kinds[0] != "unknown" and kinds.count("unknown") <= 1
