from collections.abc import Mapping
from dataclasses import dataclass

Words = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """Every word of a list is read, and the first is the one that we write."""

    digits: str
    verbs_may_come_last: bool
    verbs: Mapping[str, Words]  # take, reserve, buy, pass, return, pay
    nouns: Mapping[str, Words]  # card, deck, noble
    colours: tuple[Words, ...]  # in the order of the gems
    stones: tuple[Words, ...]  # a stone next to its own colour is one token
    letters: Mapping[str, tuple[int, ...]]  # a letter that fits two gems is asked about
    numbers: tuple[Words, ...]  # from one up
    joiners: Words  # "and": it changes nothing, but keeps a stone and a colour apart
    fillers: Words  # they change nothing
    courtesies: Words  # they change nothing in any command
    corrections: Words  # before a move, they take back the move above
    suffixes: Words  # endings that change nothing on a stone, a colour, a noun or a filler
    requests: Mapping[str, Words]  # the commands that are no move
    calendar: Mapping[str, Words]  # the words of a vacation's length and of the hours; a number's key is its digits
    weekdays: tuple[Words, ...]  # from Monday
    months: tuple[Words, ...]  # from January
    jalali_months: tuple[Words, ...]  # from Farvardin
    time_zones: Mapping[str, Words]  # by IANA name, which is always read too
