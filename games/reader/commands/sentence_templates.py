"""Matches a clause against sentence templates, such as "[please] (show|send) me {board}".

(a|b) is a choice, [a|b] is an optional one, {name} is a shared part, and <name> is a slot: words that a function must
approve, which become the command's argument. Spaces and punctuation are not compared, since Persian joins or parts
its words freely. Nothing repeats, and a `Budget` bounds the work on a whole text.
"""

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from games.engine.lexer import normalize

MAX_SLOT_WORDS = 16
_STEPS_PER_CLAUSE = 20  # for the search for keywords
_SYNTAX = re.compile(r"\{[^}]+\}|<[^>]+>|[()\[\]|]|[^()\[\]|{<]+")
_NOT_COMPARED = re.compile(r"[\W_]")

Slots = Mapping[str, Callable[[str], bool]]
Matches = list[tuple[int, tuple[str, ...]]]  # where each match ends, and the text of its slots


def word_key(text: str) -> str:
    """Return the letters and digits of the text. A final colon stays, so that a label is not read as a sentence."""
    return _NOT_COMPARED.sub("", normalize(text)) + ":" * text.rstrip().endswith(":")


_key_of_word = lru_cache(maxsize=1024)(word_key)  # words recur, in templates and in the halves of a clause


class OutOfStepsError(Exception):
    """The text has used up its budget."""


@dataclass
class Budget:
    """The steps that matching may still take: one for each word that is keyed or put to a slot, and for each option."""

    steps: int

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfStepsError


class Clause:
    """The words of a clause, and their keys in one string. Emoji and other bare symbols are left out."""

    def __init__(self, text: str, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(sys.maxsize)
        keyed = [(word, key) for word in text.split() if (key := _key_of_word(word))]
        self.budget.spend(_STEPS_PER_CLAUSE + len(keyed))
        self.words = [word for word, _key in keyed]
        self.key = "".join(key for _word, key in keyed)
        self.offsets = [0, *accumulate(len(key) for _word, key in keyed)]  # of the words in `key`, and of its end
        self.matches: dict[tuple[int, int], Matches] = {}  # by choice or slot, and offset


@dataclass(frozen=True)
class _Literal:
    key: str

    def match(self, clause: Clause, at: int) -> Matches:
        return [(at + len(self.key), ())] if clause.key.startswith(self.key, at) else []

    def may_occur_in(self, key: str) -> bool:
        return self.key in key

    def keywords(self) -> frozenset[str]:
        return frozenset([self.key])

    def initials(self) -> frozenset[str]:
        return frozenset([self.key[:1]])


@dataclass(frozen=True)
class _Slot:
    approves: Callable[[str], bool]

    def match(self, clause: Clause, at: int) -> Matches:
        if (found := clause.matches.get((id(self), at))) is None:
            first = clause.offsets.index(at) if at in clause.offsets else len(clause.words)
            lasts = range(first + 1, min(first + MAX_SLOT_WORDS, len(clause.words)) + 1)
            clause.budget.spend(sum(last - first + 1 for last in lasts))
            texts = ((clause.offsets[last], " ".join(clause.words[first:last])) for last in lasts)
            found = clause.matches[id(self), at] = [(end, (text,)) for end, text in texts if self.approves(text)]
        return found

    def may_occur_in(self, key: str) -> bool:
        return True

    def keywords(self) -> frozenset[str]:
        return frozenset([""])

    def initials(self) -> frozenset[str]:
        return frozenset([""])


@dataclass(frozen=True)
class _Sequence:
    items: "tuple[Template, ...]"

    def match(self, clause: Clause, at: int) -> Matches:
        reached: dict[int, tuple[str, ...]] = {at: ()}
        for item in self.items:
            before, reached = reached, {}
            for start, earlier in before.items():
                for end, slots in item.match(clause, start):
                    reached.setdefault(end, earlier + slots)
            if not reached:
                break
        return list(reached.items())

    def may_occur_in(self, key: str) -> bool:
        return all(item.may_occur_in(key) for item in self.items)

    def keywords(self) -> frozenset[str]:
        """Return the keywords of the item that is least likely to occur by chance."""
        each = (item.keywords() for item in self.items)
        return min(each, key=lambda keys: sum(4.0 ** -len(key) for key in keys), default=frozenset([""]))

    def initials(self) -> frozenset[str]:
        return self.items[0].initials() if self.items else frozenset([""])


class _Choice:
    def __init__(self, options: "list[Template]") -> None:
        self._options = options
        self._keywords = frozenset(key for option in options for key in option.keywords())
        initials = [option.initials() for option in options]
        self._by_initial = {
            letter: [option for option, own in zip(options, initials, strict=True) if letter in own or "" in own]
            for letter in frozenset().union(*initials)
        }

    def match(self, clause: Clause, at: int) -> Matches:
        if (found := clause.matches.get((id(self), at))) is None:
            options = self._by_initial.get(clause.key[at : at + 1]) or self._by_initial.get("", [])
            clause.budget.spend(len(options))
            found = clause.matches[id(self), at] = [each for option in options for each in option.match(clause, at)]
        return found

    def may_occur_in(self, key: str) -> bool:
        return any(option.may_occur_in(key) for option in self._options)

    def keywords(self) -> frozenset[str]:
        return self._keywords

    def initials(self) -> frozenset[str]:
        return frozenset(self._by_initial)


# `match` returns every way to match from an offset. Any clause that matches holds one of the `keywords`, and a
# match begins with one of the `initials`. In both, "" means anything. `may_occur_in` ignores order and slots.
Template = _Literal | _Slot | _Sequence | _Choice


class TemplateParser:
    """Turns the templates of one language into matchers, which share its parts and slots."""

    def __init__(self, parts: Mapping[str, str], slots: Slots) -> None:
        self._parts = parts
        self._parsed: dict[str, Template] = {}  # the lobby's grammar shares most of its templates with the game's
        self._named: dict[str, Template] = {f"<{name}>": _Slot(approves) for name, approves in slots.items()}

    def parse(self, *templates: str) -> Template:
        """Return a matcher for any of the templates."""
        source = "|".join(templates)
        if source not in self._parsed:
            self._parsed[source] = self._choice([")", *reversed(_SYNTAX.findall(source))], ")")
        return self._parsed[source]

    def _choice(self, tokens: list[str], closer: str) -> Template:
        """Read options up to `closer`, taking tokens from the end of the list."""
        options: list[list[Template]] = [[]]
        while (token := tokens.pop()) != closer:
            if token == "|":
                options.append([])
            elif token in ("(", "["):
                options[-1].append(self._choice(tokens, ")" if token == "(" else "]"))
            elif token[0] in "{<":
                if token not in self._named:
                    self._named[token] = self.parse(self._parts[token[1:-1]])
                options[-1].append(self._named[token])
            elif token in (")", "]"):
                raise ValueError(f"a template has a stray {token}")
            elif key := _key_of_word(token):
                options[-1].append(_Literal(key))
        choices = [items[0] if len(items) == 1 else _Sequence(tuple(items)) for items in options]
        if closer == "]":
            choices.insert(0, _Literal(""))
        return choices[0] if len(choices) == 1 else _Choice(choices)
