"""Finding the commands among the lines that a player wrote. A command is a whole line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Move, Refusal, parse
from games.engine.parsing import MAX_LENGTH, is_attempt
from games.engine.vocabulary import VOCABULARIES
from games.engine.words import ACTIONS, Kind, fold, might_be_move, squeeze, words_of
from games.play.plans import ELSE, THEN

from .calendar_words import is_calendar_talk

MOST_COMMANDS = 100  # lines of one mail that look like one
_LONGEST_REQUEST = 4  # words
_AROUND = " \"'`“”„‘’«»*_.!۔:,،"
_NO_COMMANDS = ("else", "then", "on", "off", "plan")
_SWITCHES = {
    squeeze(word) for words in VOCABULARIES.values() for name in ("on", "off") for word in words.requests[name]
}
_PHRASES = [
    (name, phrase) for words in VOCABULARIES.values() for name, phrases in words.requests.items() for phrase in phrases
]
_BARE = {squeeze(phrase): name for name, phrase in _PHRASES if name not in _NO_COMMANDS}
_TAKE_WORDS = ("say", "plan", "vacation", "quiet", "digest", "receipts", "time zone", "language", "bot", "new")
_LEADING = {squeeze(phrase): name for name, phrase in _PHRASES if name in _TAKE_WORDS}
SMALL_WORDS = {
    squeeze(word)
    for words in VOCABULARIES.values()
    for word in (*words.joiners, *words.fillers, *words.calendar["filler"])
}
_FIRST_LETTERS = {key[:2] for key in _BARE | _LEADING} | {"i ", "i'"}
_PLEASE = re.compile(r"[\s,،]*\b(?:please|لطفا)\b[\s,،]*")


class Request(NamedTuple):
    name: str  # its key in the vocabulary
    rest: str = ""


@dataclass
class Orders:
    moves: dict[Move, str] = field(default_factory=dict)  # each different move, with its line
    attempts: list[str] = field(default_factory=list)  # lines that were surely meant as a move, and are none
    requests: list[Request] = field(default_factory=list)  # each once, in order
    prose: list[str] = field(default_factory=list)  # the first other lines, for a suggestion
    too_many: bool = False

    def __bool__(self) -> bool:
        return bool(self.moves or self.attempts or self.requests or self.too_many)

    def asks(self, *names: str) -> bool:
        return any(request.name in names for request in self.requests)


def orders_in(lines: Sequence[str]) -> Orders:
    """An empty line is a paragraph break. Time is linear in the text."""
    orders, at, looked_at = Orders(), 0, 0
    known: set[str] = set()
    signed_off = False  # prose has followed a command, so a signature may follow
    while at < len(lines):
        line, at = lines[at], at + 1
        if not line or line in known:
            continue
        request = request_in(line)
        if request and signed_off and _fits_a_signature(request, line):
            continue
        if request is None and not (len(line) <= MAX_LENGTH and might_be_move(line)):
            known.add(line)
            signed_off = bool(orders)
            orders.prose += [line] if len(orders.prose) < 3 else []
            continue
        if (looked_at := looked_at + 1) > MOST_COMMANDS:
            return Orders(too_many=True)
        if request is None:
            line, at = _unwrapped(line, lines, at)
            _add_move(orders, line)
        else:
            request, at = _continued(request, lines, at)
            orders.requests += [request] if request not in orders.requests else []
    return orders


def orders_in_mail(subject: str, writings: Iterable[list[str]]) -> Orders:
    """From the first writing that holds a command, together with a subject that is one."""
    lines: list[str] = []
    first = body = Orders()
    for lines in writings:
        if body := orders_in(lines):
            break
        first = first if first.prose else body
    if subject and (heading := orders_in([subject])) and not heading.asks("say"):
        return orders_in([subject, "", *lines]) if body else heading
    return body or first


def request_in(line: str) -> Request | None:
    """The command that is no move, if this line is one."""
    if _PLEASE.sub("", fold(line[:40])).lstrip(_AROUND)[:2] not in _FIRST_LETTERS:
        return None
    if len(line) <= 60 and (name := _BARE.get(squeeze(_PLEASE.sub("", fold(line)).strip(_AROUND)))):
        return Request(name)
    pieces = line.lstrip(_AROUND).split(maxsplit=_LONGEST_REQUEST)
    for length in range(min(_LONGEST_REQUEST, len(pieces)), 0, -1):
        if name := _LEADING.get(squeeze("".join(pieces[:length]).rstrip(":,،"))):
            rest = " ".join(pieces[length:])
            request = Request(name, rest if name == "say" else rest.strip(_AROUND))
            return request if _is_meant(request) else None
    return None


def _fits_a_signature(request: Request, line: str) -> bool:
    """Such as "Language Teacher" or "Holiday: 24 Jan"."""
    labelled = line.partition(request.rest or "\n")[0].rstrip().endswith(":")
    return request.name in ("language", "time zone") or (labelled and request.name not in ("say", "plan"))


def _is_meant(request: Request) -> bool:
    """ "Plan to visit on Sunday" and "Holiday greetings" are prose."""
    name, rest = request
    if name == "say":
        return True
    if name == "plan":
        return might_be_move(ELSE.split(THEN.split(fold(rest[:MAX_LENGTH]))[0])[0])
    if name in ("time zone", "language", "bot"):
        return len(rest.split()) <= 2
    if name == "new":
        said = [squeeze(word.strip(_AROUND)) for word in rest[:81].split()]
        strange = [at for at, word in enumerate(said) if word not in _BARE and word not in SMALL_WORDS]
        return len(rest) <= 80 and all(at and _BARE.get(said[at - 1]) == "bot" for at in strange)
    return len(rest) <= 80 and (squeeze(rest) in _SWITCHES or is_calendar_talk(rest))


def _add_move(orders: Orders, line: str) -> None:
    if any(word.kind is Kind.UNKNOWN for word in words_of(line)):
        (orders.attempts if is_attempt(line) else orders.prose).append(line)
        return
    try:
        orders.moves.setdefault(parse(line), line)
    except Refusal:
        (orders.attempts if is_attempt(line) else orders.prose).append(line)


def _unwrapped(line: str, lines: Sequence[str], at: int) -> tuple[str, int]:
    """A move with the lines that can only be its end, such as "return red"."""
    while at < len(lines) and len(line) < MAX_LENGTH and _is_tail(lines[at]):
        line, at = f"{line} {lines[at]}", at + 1
    return line, at


def _continued(request: Request, lines: Sequence[str], at: int) -> tuple[Request, int]:
    """Chat runs to the end of its paragraph, and a plan for as long as its lines read as one."""
    parts = [request.rest]
    while at < len(lines) and lines[at]:
        line, rest_of_a_plan = lines[at], lines[at].removeprefix("· ")  # as a plan is wrapped in our own mail
        if request.name in ("plan", "show plan") and _goes_on(" ".join(parts[-2:]), rest_of_a_plan):
            request, line = Request("plan"), rest_of_a_plan
        elif request.name != "say":
            break
        parts.append(line)
        at += 1
    return Request(request.name, " ".join(parts).strip()), at


def _goes_on(so_far: str, line: str) -> bool:
    ending, folded = fold(so_far[-40:]).rstrip(_AROUND), fold(line[:MAX_LENGTH]).lstrip(_AROUND)
    first_choice = ELSE.split(THEN.split(folded)[0])[0]
    if any(found.end() == len(ending) for joint in (ELSE, THEN) for found in joint.finditer(ending)):
        return True
    if not so_far:
        return might_be_move(first_choice)
    if not first_choice:  # it begins with "else" or "then"
        choices = [choice for turn in THEN.split(folded) for choice in ELSE.split(turn) if choice.strip(_AROUND)]
        return not choices or might_be_move(choices[0])
    return _is_tail(first_choice, after_verb=True)


def _is_tail(line: str, after_verb: bool = False) -> bool:
    words = words_of(line) if len(line) <= MAX_LENGTH else []
    if any(word.kind in (Kind.UNKNOWN, Kind.QUESTION) or word.name in ACTIONS for word in words):
        return False
    if after_verb:
        return bool(words)
    # A lone "Ruby" or "K" under a move is a signature.
    return len(words) > 1 and any(word.name in ("return", "pay", "noble") for word in words)
