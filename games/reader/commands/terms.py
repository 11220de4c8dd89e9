"""Splits a command's argument into terms: known phrases, numbers and unknown words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from games.engine.lexer import normalize


class Term(NamedTuple):
    """One phrase or number of an argument. The kind "figures" is digits with separators, such as 5/1 or 22:00."""

    kind: str  # a key of one of the vocabulary's tables, or: number, figures, address, unknown
    value: int = 0
    text: str = ""


_WORD = re.compile(r"(?<![\w.+'-])\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)+|\d+(?:[/.:-]\d+)*|[^\W\d_]+")
_MAX_PHRASE_WORDS = 4


def term_table(entries: Iterable[tuple[str, Term]]) -> dict[str, Term]:
    """Return a table for `split_terms`. The last entry for a phrase wins."""
    return {"".join(_WORD.findall(normalize(phrase))): term for phrase, term in entries}


def split_terms(text: str, table: dict[str, Term]) -> list[Term]:
    """Return the text's terms without filler words. The longest known phrase wins."""
    words, terms, at = _WORD.findall(normalize(text)), [], 0
    while at < len(words):
        length = next((n for n in range(_MAX_PHRASE_WORDS, 0, -1) if "".join(words[at : at + n]) in table), 0)
        word = words[at]
        if length:
            terms.append(table["".join(words[at : at + length])])
        elif word.isdecimal():
            terms.append(Term("number", int(word[:6]), word))
        else:
            terms.append(Term("address" if "@" in word else "figures" if word[0].isdecimal() else "unknown", text=word))
        at += length or 1
    return [term for term in terms if term.kind != "filler"]
