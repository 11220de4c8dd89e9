"""Recognises one clause as a command in a sentence, such as "could you show me the board", or as a courtesy."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from games.engine.modules import MODULES
from games.engine.vocabulary.schema import Sentences, Words

from .calendar_words import is_calendar_text, is_date_or_time, is_hours
from .game_option_words import option_kinds
from .name_words import could_be_a_name, language_named, looks_like_a_name
from .phrases import LANGUAGES
from .rival_words import could_be_a_rival
from .sentence_templates import Clause, Slots, Template, TemplateParser, word_key

_MAX_COURTESIES = 4  # before a command, and again after it


class Strength(IntEnum):
    """How surely some words are meant as a command. `Sentences` describes each."""

    FRAGMENT = 1
    REMARK = 2
    REQUEST = 3


class Match(NamedTuple):
    name: str  # a command, or "away", which only gives a vacation its date
    argument: str
    strength: Strength


class _Rule(NamedTuple):
    template: Template
    match: Match
    takes_slots: bool


_SLOTS: Slots = {
    "word": lambda text: " " not in text and could_be_a_name(text),
    "words": could_be_a_name,
    "name": looks_like_a_name,
    "rival": could_be_a_rival,
    "language": lambda text: language_named(text) is not None,
    "time": is_calendar_text,
    "period": lambda text: is_calendar_text(text) and is_date_or_time(text),
    "hours": is_hours,
    "options": lambda text: option_kinds(text) is not None,
    "rivals": lambda text: bool((option_kinds(text) or set()) & {"bot", "friend", "address"}),
    "module": lambda text: bool((option_kinds(text) or set()) & MODULES.keys()),
    "bots": lambda text: "bot" in (option_kinds(text) or ()),
}
_WITH_ARGUMENT = {"vacation", "away", "quiet", "digest", "language", "time zone", "name", "new", "challenge"}


class Grammar:
    """Holds the templates of every language, indexed by keyword so that prose meets few of them."""

    def __init__(self, in_lobby: bool, in_club: bool) -> None:
        parsers = _parsers()
        self._openers = [parser.parse(*language.openers) for parser, language in parsers]
        self._closers = [parser.parse(*language.closers) for parser, language in parsers]
        self._greetings = [parser.parse(*language.greetings) for parser, language in parsers]
        self._sign_offs = [parser.parse(*language.sign_offs) for parser, language in parsers]
        self._rules = [rule for parser, language in parsers for rule in _rules(parser, language, in_lobby, in_club)]
        self._by_start: dict[str, list[tuple[str, int]]] = defaultdict(list)  # by a keyword's first three letters
        for number, rule in enumerate(self._rules):
            for keyword in rule.template.keywords():
                self._by_start[keyword[:3]].append((keyword, number))
        self._short_starts = [start for start in self._by_start if len(start) < 3]

    def match(self, clause: Clause) -> Match | None:
        """Return the first rule's reading that covers the whole clause, but for courtesies at its ends."""
        rules = self._rules_for(clause.key)
        starts = sorted(_skip(self._openers, clause, 0), reverse=True) if rules else []
        clause.budget.spend(len(rules) * len(starts))
        for template, match, takes_slots in rules:
            for start in starts:
                for end, slots in template.match(clause, start):
                    if end > start and len(clause.key) in _skip(self._closers, clause, end):
                        return match._replace(argument=" ".join([*slots * takes_slots, match.argument]).strip())
        return None

    def may_match_in(self, line: str) -> bool:
        """Tell quickly whether any clause of the line could match."""
        return bool(self._rules_for(word_key(line)))

    def _rules_for(self, key: str) -> list[_Rule]:
        starts = self._by_start.keys() & [*self._short_starts, *(key[at : at + 3] for at in range(len(key) - 2))]
        numbers = {number for start in starts for keyword, number in self._by_start[start] if keyword in key}
        return [rule for number in sorted(numbers) if (rule := self._rules[number]).template.may_occur_in(key)]

    def is_courtesy(self, clause: Clause) -> bool:
        return len(clause.key) in _skip([*self._openers, *self._greetings, *self._closers], clause, 0)

    def is_sign_off(self, clause: Clause) -> bool:
        return any(end == len(clause.key) for each in self._sign_offs for end, _slots in each.match(clause, 0))


@cache
def grammar(in_lobby: bool, in_club: bool = False) -> Grammar:
    return Grammar(in_lobby, in_club)


@cache
def _parsers() -> list[tuple[TemplateParser, Sentences]]:
    return [(TemplateParser(language.parts, _SLOTS), language) for language in LANGUAGES]


def _rules(parser: TemplateParser, language: Sentences, in_lobby: bool, in_club: bool) -> Iterator[_Rule]:
    tables: list[tuple[Mapping[str, Words], Strength]] = [
        (language.club_requests if in_club else {}, Strength.REQUEST),
        (language.club_remarks if in_club else {}, Strength.REMARK),
        (language.lobby_requests if in_lobby else {}, Strength.REQUEST),
        (language.lobby_remarks if in_lobby else {}, Strength.REMARK),
        (language.requests, Strength.REQUEST),
        (language.remarks, Strength.REMARK),
        (language.fragments, Strength.FRAGMENT),
    ]
    for table, strength in tables:
        for key, templates in table.items():
            name, _, argument = key.partition("=")
            for template in templates:
                yield _Rule(parser.parse(template), Match(name, argument, strength), name in _WITH_ARGUMENT)


def _skip(templates: list[Template], clause: Clause, at: int) -> set[int]:
    """Return every offset that up to _MAX_COURTESIES of these templates lead to, including `at`."""
    reached, latest = {at}, {at}
    for _ in range(_MAX_COURTESIES):
        latest = {end for start in latest for each in templates for end, _slots in each.match(clause, start)} - reached
        reached |= latest
    return reached
