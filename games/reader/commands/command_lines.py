"""Recognises one line as a command other than a move, such as `undo` or `vacation 5 days`."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from games.engine.lexer import might_be_move, normalize, phrase_key
from games.engine.parsing import MAX_MOVE_LENGTH
from games.engine.vocabulary import VOCABULARIES

from .calendar_words import calendar_terms, is_date_or_time
from .courtesies_and_corrections import strip_courtesies
from .game_option_words import EVERYDAY_WORDS, option_kinds
from .name_words import could_be_a_name
from .phrases import IDIOMS, REGARDS
from .plan_syntax import first_choice
from .rival_words import could_be_a_rival

MAX_PHRASE_WORDS = 4
_MAX_PHRASE_LENGTH = 60
MAX_ARGUMENT_LENGTH = 200  # except for chat and plans
PUNCTUATION = " \"'`“”„‘’«»*_.!۔:,،"  # ignored around a command
_FINAL_COURTESY = re.compile(
    r"[ ,،](?:{})\W*$".format("|".join(word for words in VOCABULARIES.values() for word in words.courtesies)),
    re.IGNORECASE,
)
_ON_OR_OFF = {
    phrase_key(word) for words in VOCABULARIES.values() for name in ("on", "off") for word in words.commands[name]
}
_VACATION_WORDS_THAT_MAY_COME_LAST = {
    phrase_key(word)
    for words in VOCABULARIES.values()
    if words.verbs_may_come_last
    for word in words.commands["vacation"]
}


class Argument(Enum):
    """What may follow a command's word. A line on which something else follows is prose."""

    NONE = auto()
    TEXT = auto()  # anything
    PLAN = auto()  # moves; the word alone is not this command
    NAME = auto()  # a few words: of a person, a place or a language
    TIME = auto()  # a date, a length of time, hours, or "on" or "off"
    GAME_OPTIONS = auto()  # rivals, rules and the clock
    RIVAL = auto()  # a person's name, or a rung


class CommandLine(NamedTuple):
    """A command as a player wrote it: its name, and the text after its word."""

    name: str  # the command's key in the vocabulary
    argument: str = ""


class CommandSyntax:
    """Matches lines against the phrases of the given commands, in every language, and checks their arguments."""

    def __init__(self, arguments: Mapping[str, Argument], in_lobby: bool = False, in_club: bool = False) -> None:
        self.in_lobby = in_lobby  # the text answers a mail about a game that has not begun, so "why not" accepts
        self.in_club = in_club  # it answers a mail of a club, of a tournament or of one of its games
        self._arguments = arguments
        phrases = [
            (phrase_key(phrase), name)
            for words in VOCABULARIES.values()
            for name in arguments
            for phrase in words.commands.get(name, ())
        ]
        self._alone = {key: name for key, name in phrases if arguments[name] is not Argument.PLAN}
        self._with_argument = {key: name for key, name in phrases if arguments[name] is not Argument.NONE}
        self._prefixes = {key[:2] for key, _name in phrases}

    def match(self, line: str) -> CommandLine | None:
        """Return the command that the whole line spells, if any."""
        command = self._match_word_first(line) or _match_vacation_word_last(line)
        return None if command and _is_idiom(line) else command

    def _match_word_first(self, line: str) -> CommandLine | None:
        key = "".join(strip_courtesies(line[:61]).strip(PUNCTUATION).split())
        if key[:2] not in self._prefixes:
            return None
        name = self._alone.get(key) if len(line) <= 60 else None
        # In "say hello", "hello" is the message, not a courtesy to ignore.
        if name and not (self._arguments[name] is Argument.TEXT and " " in line.strip(PUNCTUATION)):
            return CommandLine(name)
        words = line.lstrip(PUNCTUATION).split(maxsplit=MAX_PHRASE_WORDS)
        for length in range(min(MAX_PHRASE_WORDS, len(words)), 0, -1):
            phrase = "".join(words[:length]).rstrip(":,،")
            if len(phrase) <= _MAX_PHRASE_LENGTH and (name := self._with_argument.get(phrase_key(phrase))):
                kind, argument = self._arguments[name], " ".join(words[length:])
                if kind is Argument.TEXT:
                    return CommandLine(name, argument)
                if kind in (Argument.NAME, Argument.RIVAL):
                    argument = _FINAL_COURTESY.sub("", argument[:MAX_MOVE_LENGTH])
                argument = argument.strip(PUNCTUATION)
                return CommandLine(name, argument) if self._is_argument(kind, argument) else None
        return None

    def _is_argument(self, kind: Argument, argument: str) -> bool:
        """Return whether the text suits this kind of argument. "Plan to visit" and "Holiday greetings" do not."""
        if kind is Argument.PLAN:
            first = first_choice(normalize(argument[:MAX_MOVE_LENGTH]))
            label, colon, _ = first.partition(":")  # "Plan B: buy 17" thinks aloud
            return might_be_move(label if colon else first)
        if len(argument) > MAX_ARGUMENT_LENGTH:
            return False
        if kind is Argument.NAME:
            return not argument or could_be_a_name(argument)
        if kind is Argument.RIVAL:
            return not argument or could_be_a_rival(argument)
        if kind is Argument.GAME_OPTIONS:
            is_news = argument.lower() in EVERYDAY_WORDS
            return not argument or (not is_news and bool((option_kinds(argument) or set()) - {"number"}))
        return phrase_key(argument) in _ON_OR_OFF or is_date_or_time(argument)


def _is_idiom(line: str) -> bool:
    return IDIOMS.begin(line) or (line[0].isupper() and REGARDS.begin(line))


def _match_vacation_word_last(line: str) -> CommandLine | None:
    """Match the Persian word order, "5 days vacation"."""
    length, _, last = line.strip(PUNCTUATION).rpartition(" ")
    if len(line) > 30 or phrase_key(last) not in _VACATION_WORDS_THAT_MAY_COME_LAST:
        return None
    kinds = {term.kind for term in calendar_terms(length)}
    return CommandLine("vacation", length) if "number" in kinds and "unknown" not in kinds else None
