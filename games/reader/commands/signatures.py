"""Tells a command from a line of a signature or footer that has the same words: "Unsubscribe", "Time zone: CET"."""

from .command_lines import CommandLine
from .command_sentences import Part
from .name_words import language_named, looks_like_a_name
from .phrases import FUNCTION_WORDS
from .sentence_grammar import Grammar, Strength
from .sentence_templates import Clause

_FOOTER_LINKS = ("unsubscribe", "subscribe")
_HEADINGS = (*_FOOTER_LINKS, "name")  # capitalised, they count only above all prose
_CLUB_LABELS = ("standings", "challenge", "challenges", "enter", "leave")
_STUDY_LABELS = ("learn", "puzzles", "solution")
_LABELS = (*_HEADINGS, *_CLUB_LABELS, *_STUDY_LABELS, "language", "time zone", "games", "history", "new")
_MAX_SIGN_OFF_LENGTH = 40


class Place:
    """Follows a text line by line, and knows how far it has come: its opening, its prose or its signature."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._previous: str | None = None  # the line above, or "" if it held a command
        self._said_something = False  # more than a greeting
        self._after_prose = False  # a move counts as prose
        self._prose_followed = False  # prose has followed the first line that said something
        self.in_signature = False

    def advance(self, line: str, parts: list[Part]) -> None:
        """Go past a line that is not empty."""
        has_command, has_prose = any(part.match for part in parts), any(part.is_prose for part in parts)
        if not has_command and self._previous is not None and len(line) <= _MAX_SIGN_OFF_LENGTH:
            is_name = has_prose and line[-1] not in ".!?؟" and looks_like_a_name(line.lstrip("-–—~ "))
            if self._said_something:
                self.in_signature |= is_name or self._is_sign_off(line)
            else:
                self.in_signature = is_name and self._is_sign_off(self._previous)
        self._prose_followed |= self._said_something and has_prose and not has_command
        self._after_prose |= has_prose and not has_command
        self._said_something |= has_command or has_prose
        self._previous = "" if has_command else line

    def allows_line(self, command: CommandLine, line: str) -> bool:
        """Return whether a line that spells a command can be meant as one here."""
        labelled = line.partition(command.argument or "\n")[0].rstrip().endswith(":")
        if command.name == "say":  # "Say no to plastic"
            return labelled or not (self.in_signature and line[0].isupper())
        if command.name == "plan":
            return True
        if labelled and (command.name == "name" or self._prose_followed or self.in_signature):
            return False
        if command.name in ("vacation", "back") and self._ends_mid_sentence(line):
            return False
        if command.name == "name" and line[0].isupper() and command.argument[:1].islower():  # "Name calling"
            return False
        if command.name not in _LABELS:
            return True
        if self.in_signature:
            return line[0].islower() and command.name not in _FOOTER_LINKS
        if line[0].isupper() and not (command.name == "time zone" or language_named(command.argument)):
            return not (self._after_prose if command.name in _HEADINGS else self._prose_followed)
        return True

    def allows_sentence(self, part: Part) -> bool:
        """Return whether a clause that has a match can be meant as a command here."""
        assert part.match is not None
        if self._ends_mid_sentence(part.text):
            return False
        return not self.in_signature or (part.match.strength is Strength.REQUEST and part.match.name not in _HEADINGS)

    def _is_sign_off(self, line: str) -> bool:
        return self._grammar.is_sign_off(Clause(line[:_MAX_SIGN_OFF_LENGTH]))

    def _ends_mid_sentence(self, line: str) -> bool:
        """Return whether the line goes on from the one above, as "vacation until 5 Jan" does from "I am on"."""
        last = (self._previous or "")[-20:].rpartition(" ")[2]
        return last.isalpha() and not line[0].isupper() and last in FUNCTION_WORDS
