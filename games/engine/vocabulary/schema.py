"""Defines `Vocabulary`, the word lists that each language must provide."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Words = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Sentences:
    """Holds the templates of one language's sentences. games/reader/sentence_templates.py gives their notation.

    A template must cover a whole clause. A table's key is a command's name, with any fixed argument after "=".
    """

    parts: Mapping[str, str]  # what each {name} in a template stands for
    requests: Mapping[str, Words]  # they count beside any other text
    remarks: Mapping[str, Words]  # "I give up": beside a move they are small talk
    fragments: Mapping[str, Words]  # "undo": they count only on a line with no prose
    lobby_requests: Mapping[str, Words]  # these two count only before the game has begun
    lobby_remarks: Mapping[str, Words]
    club_requests: Mapping[str, Words]  # these two count only in reply to a mail of a club or a tournament
    club_remarks: Mapping[str, Words]
    openers: Words  # "oops": ignored before a command
    closers: Words  # "thanks": ignored after it
    greetings: Words  # whole clauses that say nothing
    sign_offs: Words  # "regards": a signature follows
    # The rest are plain phrases, not templates.
    please: Words  # it makes a request of a remark or a fragment
    conjunctions: Words  # they may join two commands
    refusals: Words  # "no way": as a clause after a command, it withdraws that
    doubts: Words  # "if": no command is read on their line
    harmless_doubts: Words  # "if possible"
    retractions: Words  # "just kidding": no sentence is read above them
    hesitations: Words  # "but": beside them, a remark does not answer an invitation
    past_moves: Words  # "bought": the move that the text names has been played
    idioms: Words  # "say I buy": a line that begins with one only seems to spell a command
    regards: Words  # "Say hi to": another such idiom, if it has a capital
    away_notes: Words  # the stock phrases of an out-of-office note
    function_words: Words  # no name begins with one, and no finished sentence ends with one
    no_rivals: Words  # "accepted": after "challenge" it names nobody
    rival_fillers: Words  # "rung": ignored around the name or number of whoever is challenged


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
    languages: Mapping[str, Words] = field(default_factory=dict)  # the names of languages, by code
    game_options: Mapping[str, Words] = field(default_factory=dict)  # further words for asking for a new game
    sentences: Sentences | None = None
