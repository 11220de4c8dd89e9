"""Parses a move as people type it. Unclear text is never played: it is refused, with guesses at its meaning."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, product

from .gems import pile
from .grammar import move_of
from .lexer import ACTIONS, Kind, Word, readings_of, tokenize
from .moves import Close, Entry, Move, Resign, Take, Undo
from .refusals import Ambiguous, Cause, Malformed, Refusal

MAX_MOVE_LENGTH = 300
_UNCLEAR = (Kind.UNKNOWN, Kind.DOUBTFUL)
_MAX_UNCLEAR_WORDS = 4  # with more than this, unclear words are only dropped, not corrected
_MAX_CORRECTIONS_TRIED = 32
_NON_MOVE_ENTRY = re.compile(r"(resign seat|forfeit seat|undo to) ([0-9]{1,6})|close")


@lru_cache(maxsize=4096)
def parse(text: str) -> Move:
    """Return the move that `text` spells, in any language. Raises a Refusal."""
    if len(text) > MAX_MOVE_LENGTH:
        raise Malformed(Cause.TOO_LONG, count=MAX_MOVE_LENGTH)
    words = tokenize(text)
    if unclear := next((word for word in words if word.kind in _UNCLEAR), None):
        guesses = _guesses(words)
        if unclear.kind is Kind.DOUBTFUL:
            raise Ambiguous(Cause.DOUBTFUL_WORD, word=unclear.name, guesses=guesses)
        if guesses or any(word.name in ACTIONS for word in words if word.kind is Kind.VERB):
            raise Malformed(Cause.UNKNOWN_WORD, word=unclear.name, guesses=guesses)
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
    """Parse an entry of a record: a move, `resign seat N`, `forfeit seat N`, `undo to N` or `close`."""
    found = _NON_MOVE_ENTRY.fullmatch(text)
    if not found:
        return parse(text)
    if not found[1]:
        return Close()
    return Undo(int(found[2])) if found[1] == "undo to" else Resign(int(found[2]), forfeit=found[1] == "forfeit seat")


def try_parse(text: str) -> Move | None:
    """Return the move that `text` spells, or None. It makes no guesses at unknown words, so it is fast on prose."""
    if len(text) > MAX_MOVE_LENGTH or any(word.kind is Kind.UNKNOWN for word in tokenize(text)):
        return None
    try:
        return parse(text)
    except Refusal:
        return None


def _guesses(words: list[Word]) -> tuple[Move, ...]:
    """Return the moves that `words` may mean if each unclear word is corrected or dropped."""
    words = [word for word in words if word.kind is not Kind.QUESTION]
    correct = sum(word.kind in _UNCLEAR for word in words) <= _MAX_UNCLEAR_WORDS
    options = [
        [[word]] if word.kind not in _UNCLEAR else [*(readings_of(word) if correct else ()), []] for word in words
    ]
    guesses: dict[Move, None] = {}
    for choice in islice(product(*options), _MAX_CORRECTIONS_TRIED):
        guesses.update(dict.fromkeys(_possible_moves(list(chain.from_iterable(choice)))))
    return tuple(guesses)


def _possible_moves(words: list[Word]) -> tuple[Move, ...]:
    """Return the moves that known words may mean, even with a missing verb or with several verbs."""
    verbs = [word for word in words if word.kind is Kind.VERB and word.name in ACTIONS]
    gems = [word.value for word in words if word.kind is Kind.GEM]
    if not verbs:
        if len(words) == 1 and words[0].kind is Kind.DIGITS:
            return tuple(move_of([Word(Kind.VERB, verb), *words]) for verb in ("buy", "reserve"))
        return (Take(pile(gems)),) if len(gems) > 1 else ()
    with suppress(Refusal):
        return (move_of(words),)
    starts = [start for start, word in enumerate(words) if word in verbs][:3]
    segments = [words[start:end] for start, end in zip(starts, [*starts[1:], len(words)], strict=True)]
    found: list[Move] = []
    for segment in (*segments, [verbs[0], *(word for word in words if word not in verbs)]):
        try:
            found.append(move_of(segment))
        except Refusal as refusal:
            found += refusal.guesses
    return tuple(found)
