"""Defines `Vocabulary`, the word lists that each language must provide."""

from collections.abc import Mapping
from dataclasses import dataclass

Words = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """Holds one language's words. Every word of a list is accepted as input, and the first is used for output."""

    digits: str  # 0 to 9
    verbs_may_come_last: bool  # whether a verb may follow its object
    verbs: Mapping[str, Words]  # take, reserve, buy, pass, return, pay
    nouns: Mapping[str, Words]  # card, deck, noble
    colours: tuple[Words, ...]  # in the order of the gems
    stones: tuple[Words, ...]  # "ruby"; a stone next to its own colour ("red ruby") is one token
    letters: Mapping[str, tuple[int, ...]]  # abbreviations of gems; one that fits two is refused as ambiguous
    numbers: tuple[Words, ...]  # from one up
    joiners: Words  # "and": ignored, except that it makes a stone and a colour two tokens
    fillers: Words  # "the", "token": ignored
    courtesies: Words  # "please": ignored in moves and in all other commands
    corrections: Words  # "oops": before a move, they retract the move written above it
    suffixes: Words  # endings that are ignored on a stone, a colour, a noun or a filler
    commands: Mapping[str, Words]  # the phrases of each command other than a move
    calendar: Mapping[str, Words]  # words for vacation lengths and times of day; a number's key is its digits
    weekdays: tuple[Words, ...]  # from Monday
    months: tuple[Words, ...]  # from January
    jalali_months: tuple[Words, ...]  # from Farvardin
    time_zones: Mapping[str, Words]  # city names by IANA name; the IANA name is always accepted too
