"""Defines `Phrases`, the lists that a language provides for reading own words, and `Tag`, the roles of a word."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto


class Tag(StrEnum):
    """The part that a word or phrase can play in a move."""

    # Verbs
    TAKE = auto()
    BUY = auto()
    RESERVE = auto()
    PASS = auto()
    RETURN = auto()
    PAY = auto()
    KEEP = auto()  # "without", "save": tokens that are not to be spent
    INSTEAD = auto()  # "instead of", "covers": the token that gold replaces
    WITH = auto()  # pays only after a purchase: "buy 17 with gold", but "open with two reds"
    FOR = auto()  # "for", "as": INSTEAD only after gold
    # What stands after its tokens and makes a verb of them
    BACK = auto()  # "two greens go back"
    STAYS = auto()  # "leave my greens alone"
    # Tokens, cards and decks
    GEM = auto()
    OTHER_COLOUR = auto()  # "yellow"
    LETTERS = auto()  # "wug": tokens only in some contexts
    NUMBER = auto()
    COUNT = auto()  # "a pair of": a number that is never a card's
    ORDINAL = auto()
    TOKEN = auto()
    CARD = auto()
    DECK = auto()
    LEVEL = auto()
    ROW = auto()
    HEIGHT = auto()  # "top", "middle", "bottom", with the level as its value
    POSITION = auto()  # "on the left"
    POINTS = auto()
    NO_POINTS = auto()
    COSTS = auto()
    FREE = auto()
    RESERVED = auto()  # "my reserved card"; with no other verb, it is the verb
    BLIND = auto()
    NOBLE = auto()
    # The rest
    LINK = auto()  # "the", "of", a comma: may stand inside a list of tokens or the description of a card
    OR = auto()
    COURTESY = auto()
    LEAD_IN = auto()  # "I'll", "going to": says nothing that the move does not
    MARK = auto()  # other punctuation and emoji
    WORD = auto()  # anything else


@dataclass(frozen=True, kw_only=True)
class Phrases:
    """One language's phrases. Each list is one string, with commas between its phrases; see `expand`."""

    tags: Mapping[Tag, str]
    gems: tuple[str, ...]  # in the order of the gems
    numbers: Mapping[int, str]  # 1 to 19, and the tens
    tens_joiner: str  # between tens and units
    number_endings: str
    counts: Mapping[int, str]
    ordinals: tuple[str, ...]  # first to third
    heights: tuple[str, ...]  # bottom to top
    negated_verbs: Mapping[Tag, str]  # forms that hold their own "not"
    reported_verbs: str  # forms that, after a subject, tell what someone did or does
    pointers: str  # "above", "his": beside a card, they mean another one
    negations: str  # words that negate a verb which follows them
    common_words: str  # conjunctions and the like, which never are what a colour describes
    requests: str  # words that make a question a polite request
    answers: Mapping[str, str]  # yes, no, agrees (a yes unless a no follows), last, and neutral words beside them
    cues: Mapping[str, str]  # classes of words, from which the doubt model generalises to words that it never saw


def expand(phrases: str) -> list[str]:
    """List the phrases of "take, pick(|ing) up", in which brackets hold alternatives and may be nested."""
    spellings = (spelling for phrase in phrases.split(",") for spelling in _spellings(phrase))
    return [" ".join(words) for spelling in spellings if (words := spelling.split())]


def _spellings(pattern: str) -> list[str]:
    finished: list[list[str]] = [[]]  # for each open bracket, the spellings of its earlier alternatives
    current = [[""]]  # and of its current one, so far
    for piece in re.split(r"([(|)])", pattern):
        if piece == "(":
            finished.append([])
            current.append([""])
        elif piece == "|":
            finished[-1] += current[-1]
            current[-1] = [""]
        else:
            endings = finished.pop() + current.pop() if piece == ")" else [piece]
            current[-1] = [start + ending for start in current[-1] for ending in endings]
    return current[0]
