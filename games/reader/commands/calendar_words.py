"""Splits a text into the terms of dates, times and durations, in every language of the vocabulary."""

from collections.abc import Iterator

from games.engine.vocabulary import VOCABULARIES

from .terms import Term, split_terms, term_table

_LINKING = {"until", "for", "from", "and", "today", "next", "end", "half"}
# Without one of these, calendar words are small talk: "Holiday next week!", "Quiet weekend".
_DEFINITE = {"number", "figures", "until", "for", "from", "tomorrow", "weekday", "fortnight", "stand-in", "pause"}
_HOURS = {"number", "figures", "am", "pm", "night", "from", "until", "and", "hour", "for"}


def _vocabulary_terms() -> Iterator[tuple[str, Term]]:
    for vocabulary in VOCABULARIES.values():
        for kind, phrases in vocabulary.calendar.items():
            term = Term("number", int(kind)) if kind.isdecimal() else Term(kind)
            yield from ((phrase, term) for phrase in phrases)
        named = {"weekday": vocabulary.weekdays, "month": vocabulary.months, "jalali month": vocabulary.jalali_months}
        for kind, lists in {**named, "number": vocabulary.numbers}.items():
            yield from ((phrase, Term(kind, value)) for value, phrases in enumerate(lists, 1) for phrase in phrases)


CALENDAR_TERMS = term_table(_vocabulary_terms())


def calendar_terms(text: str) -> list[Term]:
    return split_terms(text, CALENDAR_TERMS)


def is_date_or_time(text: str) -> bool:
    """Return whether the text begins with a calendar term, is definite, and holds at most one unknown word."""
    kinds = _kinds(text)
    return bool(_DEFINITE.intersection(kinds)) and kinds[0] != "unknown" and kinds.count("unknown") <= 1


def is_calendar_text(text: str) -> bool:
    """Return whether the text holds calendar words alone, and more than those that link others or count."""
    kinds = _kinds(text)
    return "unknown" not in kinds and (bool(set(kinds) - _LINKING - {"number"}) or kinds[-2:] == ["until", "number"])


def is_hours(text: str) -> bool:
    """Return whether the text gives times of day and nothing else."""
    kinds = set(_kinds(text))
    return kinds <= _HOURS and bool(kinds & {"number", "figures"})


def _kinds(text: str) -> list[str]:
    return ["unknown" if term.kind == "address" else term.kind for term in calendar_terms(text)]
