"""Reading a move as people type it. Nothing doubtful is guessed at: the guesses go into the refusal."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, product

from .actions import Close, Entry, Move, Resign, Take, Undo
from .gems import pile
from .grammar import move_of
from .lexer import ACTIONS, Kind, Word, readings_of, tokenize
from .refusals import Ambiguous, Cause, Malformed, Refusal

MAX_MOVE_LENGTH = 300
_STRANGE = (Kind.UNKNOWN, Kind.DOUBTFUL)
_MAX_STRANGE_WORDS = 4
_NO_TURN = re.compile(r"(resign seat|forfeit seat|undo to) ([0-9]{1,6})|close")


@lru_cache(maxsize=4096)
def parse(text: str) -> Move:
    """The move that `text` spells, in any language. Raises a Refusal."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Malformed(Cause.TOO_LONG, count=MAX_MOVE_LENGTH)
    words = tokenize(text)
    if strange := next((word for word in words if word.kind in _STRANGE), None):
        guesses = _guesses(words)
        if strange.kind is Kind.DOUBTFUL:
            raise Ambiguous(Cause.DOUBTFUL_WORD, word=strange.name, guesses=guesses)
        if guesses or any(word.name in ACTIONS for word in words if word.kind is Kind.VERB):
            raise Malformed(Cause.UNKNOWN_WORD, word=strange.name, guesses=guesses)
        raise Malformed(Cause.NOT_A_MOVE)
    if any(word.kind is Kind.QUESTION for word in words):
        raise Ambiguous(Cause.QUESTION, guesses=_guesses(words))
    try:
        return move_of(words)
    except Refusal as refusal:
        refusal.guesses = refusal.guesses or _guesses(words)
        raise


@lru_cache(maxsize=4096)
def parse_entry(text: str) -> Entry:
    """Like `parse`, for a record, which also holds `resign seat N`, `forfeit seat N`, `undo to N` and `close`."""
    found = _NO_TURN.fullmatch(text)
    if not found:
        return parse(text)
    if not found[1]:
        return Close()
    return Undo(int(found[2])) if found[1] == "undo to" else Resign(int(found[2]), forfeit=found[1] == "forfeit seat")


def try_parse(text: str) -> Move | None:
    """Like `parse`, with None for a refusal. It makes no guesses at unknown words, so it is quick on prose."""
    if any(word.kind is Kind.UNKNOWN for word in tokenize(text)):
        return None
    try:
        return parse(text)
    except Refusal:
        return None


def is_move_attempt(text: str) -> bool:
    """Whether a line that `parse` refuses was surely meant as a move: `take red gren blue`, but not `take care`."""
    words = tokenize(text) if len(text) <= MAX_MOVE_LENGTH else []
    words = [word for word in words if word.kind is not Kind.QUESTION]
    if not words or not (words[0].kind is Kind.VERB or words[-1].may_come_last):
        return False
    strange = [word for word in words if word.kind in _STRANGE]
    return (
        any(word.kind is Kind.VERB and word.name in ACTIONS for word in words)
        and any(word.kind in (Kind.GEM, Kind.DIGITS) for word in words)
        and len(strange) <= 2
        and all(map(readings_of, strange))
    )


def _guesses(words: list[Word]) -> tuple[Move, ...]:
    words = [word for word in words if word.kind is not Kind.QUESTION]
    mend = sum(word.kind in _STRANGE for word in words) <= _MAX_STRANGE_WORDS
    options = [[[word]] if word.kind not in _STRANGE else [*(readings_of(word) if mend else ()), []] for word in words]
    guesses: dict[Move, None] = {}
    for choice in islice(product(*options), 32):
        guesses.update(dict.fromkeys(_readings(list(chain.from_iterable(choice)))))
    return tuple(guesses)


def _readings(words: list[Word]) -> tuple[Move, ...]:
    verbs = [word for word in words if word.kind is Kind.VERB and word.name in ACTIONS]
    gems = [word.value for word in words if word.kind is Kind.GEM]
    if not verbs:
        if len(words) == 1 and words[0].kind is Kind.DIGITS:
            return tuple(move_of([Word(Kind.VERB, verb), *words]) for verb in ("buy", "reserve"))
        return (Take(pile(gems)),) if len(gems) > 1 else ()
    with suppress(Refusal):
        return (move_of(words),)
    starts = [at for at, word in enumerate(words) if word in verbs][:3]
    stretches = [words[at:end] for at, end in zip(starts, [*starts[1:], len(words)], strict=True)]
    found: list[Move] = []
    for stretch in (*stretches, [verbs[0], *(word for word in words if word not in verbs)]):
        try:
            found.append(move_of(stretch))
        except Refusal as refusal:
            found += refusal.guesses
    return tuple(found)
