"""Tests that no phrase has two meanings across the languages.

All vocabularies are merged into one lookup table for each purpose, and the last entry wins. Without these tests a new
language could silently change what a word of another means.
"""

from collections import defaultdict
from dataclasses import replace

import pytest

from games.engine import BLUE, RED
from games.engine.lexer import lexicon_entries, phrase_key
from games.engine.vocabulary import VOCABULARIES, Vocabulary

# The word for "plan" shows the plan when it stands alone, and sets one when moves follow it.
DELIBERATE_OVERLAPS = {("commands", key): {"plan", "show plan"} for key in ("plan", "برنامه", "نقشه")}

THIRD_LANGUAGE = Vocabulary(
    digits="0123456789",
    verbs_may_come_last=False,
    verbs={"take": ("prenu",), "buy": ("acxetu",)},
    nouns={"card": ("karto",)},
    colours=(("blanka",), ("blua",), ("verda",), ("rugxa",), ("nigra",), ("ora",)),
    stones=((),) * 6,
    letters={"r": (RED,)},  # shared with English, with the same meaning
    numbers=(("unu",), ("du",)),
    joiners=("kaj",),
    fillers=("la",),
    courtesies=("dankon",),
    corrections=("ne",),
    suffixes=("j",),
    commands={"help": ("helpo", "help")},
    calendar={"day": ("tago",), "2": ("du",)},
    weekdays=(("lundo",),),
    months=(("januaro", "jan"),),
    jalali_months=(),
    time_zones={},
)


def meanings(languages):
    """Yield (table, key, meaning) for every phrase of the merged lookup tables."""
    for phrase, word in lexicon_entries(languages):
        yield "moves", phrase_key(phrase), word
    for language in languages:
        for letter, gems in language.letters.items():
            yield "gem letters", letter, gems
        for table, groups in (("commands", language.commands), ("time zones", language.time_zones)):
            for name, phrases in groups.items():
                yield from ((table, phrase_key(phrase), name) for phrase in phrases)
        for meaning, phrases in calendar_groups(language):
            yield from (("calendar", phrase_key(phrase).replace("-", ""), meaning) for phrase in phrases)


def calendar_groups(language):
    for kind, phrases in language.calendar.items():
        yield ("numbers", int(kind)) if kind.isdecimal() else kind, phrases
    for kind in ("numbers", "weekdays", "months", "jalali_months"):
        for number, phrases in enumerate(getattr(language, kind), 1):
            yield (kind, number), phrases


def overlaps(*extra_languages):
    """Return the meanings of each (table, key) that has more than one."""
    found = defaultdict(set)
    for table, key, meaning in meanings([*VOCABULARIES.values(), *extra_languages]):
        found[table, key].add(meaning)
    return {phrase: senses for phrase, senses in found.items() if len(senses) > 1}


def test_no_phrase_has_two_meanings_except_the_deliberate_ones():
    assert overlaps() == DELIBERATE_OVERLAPS


def test_a_new_language_may_share_a_phrase_that_means_the_same():
    assert overlaps(THIRD_LANGUAGE) == DELIBERATE_OVERLAPS


@pytest.mark.parametrize(
    ("change", "table", "key"),
    [
        ({"letters": {"b": (BLUE,)}}, "moves", "b"),
        ({"letters": {"b": (BLUE, RED)}}, "gem letters", "b"),
        ({"verbs": {"buy": ("GET",)}}, "moves", "get"),
        ({"fillers": ("بخر",)}, "moves", "بخر"),
        ({"nouns": {"card": ("re",)}, "suffixes": ("d",)}, "moves", "red"),
        ({"commands": {"resign": ("re match",)}}, "commands", "rematch"),
        ({"commands": {"hint": ("plan",)}}, "commands", "plan"),
        ({"weekdays": (("lundo",), ("mar",))}, "calendar", "mar"),
        ({"calendar": {"pause": ("to-morrow",)}}, "calendar", "tomorrow"),
        ({"calendar": {"9": ("ten",)}}, "calendar", "ten"),
        ({"time_zones": {"Europe/Rome": ("لندن",)}}, "time zones", "لندن"),
    ],
)
def test_a_new_language_that_changes_a_meaning_is_caught(change, table, key):
    found = overlaps(replace(THIRD_LANGUAGE, **change))
    assert found[table, key] != DELIBERATE_OVERLAPS.get((table, key))
