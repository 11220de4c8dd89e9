"""Splits a line into clauses, and finds those that ask for a command."""

import re
from dataclasses import dataclass
from itertools import pairwise

from games.engine.lexer import might_be_move

from .calendar_words import calendar_terms
from .phrases import CONJUNCTIONS, DOUBTS, HARMLESS_DOUBTS, PLEASE, REFUSALS
from .sentence_grammar import Grammar, Match, Strength
from .sentence_templates import Budget, Clause, OutOfStepsError

MAX_CLAUSE_LENGTH = 200
MAX_STEPS = 10_000  # for one text; 2,000 characters of real replies take about half
_MAX_PLEASE_LENGTH = 40  # with its punctuation
_MAX_CONJUNCTIONS = 3  # at which one clause is tried as two
# A full stop after an initial or a title ends no clause.
_CLAUSE_END = re.compile(r"[,،;؛!?؟…()—]+\s*|(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bvs)[.۔]+(?:\s+|$)|\s[-–]+\s")


@dataclass(eq=False)
class Part:
    """A clause of a line, or a whole line. It is prose unless something accounts for it."""

    text: str  # with the punctuation that ends it
    match: Match | None = None
    courtesy: bool = False
    absorbed: bool = False  # another part's command covers it
    retracts: bool = False  # it has a command's words, but takes back the move above it

    @property
    def is_prose(self) -> bool:
        return not (self.match or self.courtesy or self.absorbed)

    @property
    def is_question(self) -> bool:
        return "?" in self.text or "؟" in self.text


def read_sentences(line: str, grammar: Grammar, budget: Budget | None = None) -> list[Part]:
    """Return the line's clauses, which together are the line. None has a match if another casts doubt on it."""
    parts: list[Part] = []
    budget = budget or Budget(MAX_STEPS)
    try:
        for text in _split_clauses(line):
            if parts and (joined := _continuation(parts[-1], text, grammar, budget)):
                parts[-1] = joined
            else:
                parts += _read_clause(text, grammar, budget)
    except OutOfStepsError:  # all of the line is prose, since its unread rest may cast doubt
        return [Part(line)]
    if not any(part.match for part in parts):
        return parts
    if _is_in_doubt(parts):
        return [Part(line)]
    has_prose = any(part.is_prose for part in parts)
    for part in parts:
        if part.match and PLEASE.found_in(part.text):
            part.match = part.match._replace(strength=Strength.REQUEST)
        elif part.match and part.match.strength is Strength.FRAGMENT and (has_prose or part.is_question):
            part.match = None
    return parts


def _split_clauses(line: str) -> list[str]:
    """Cut the line after each clause's punctuation. A lone "please" stays with the clause before it."""
    cuts = [0, *(found.end() for found in _CLAUSE_END.finditer(line)), len(line)]
    clauses: list[str] = []
    for text in filter(None, (line[start:end] for start, end in pairwise(cuts))):
        if clauses and (text in PLEASE or (len(clauses[-1]) <= _MAX_PLEASE_LENGTH and clauses[-1] in PLEASE)):
            clauses[-1] += text
        else:
            clauses.append(text)
    return clauses


def _read_clause(text: str, grammar: Grammar, budget: Budget) -> list[Part]:
    """Read a clause whole, or else as two that a conjunction joins."""
    whole = _read_part(text, grammar, budget)
    if not whole.is_prose or len(text) > MAX_CLAUSE_LENGTH:
        return [whole]
    cuts = [word.start() for word in re.finditer(r"(?<= )\S+", text) if word[0] in CONJUNCTIONS]
    for cut in cuts[:_MAX_CONJUNCTIONS]:
        first = _read_part(text[:cut], grammar, budget)
        if first.match:
            return [first, *_read_clause(text[cut:], grammar, budget)]
        # After other prose, the second half has its subject: "you should give up and start a new game".
        if first.courtesy or might_be_move(first.text):
            second = _read_part(text[cut:], grammar, budget)
            if second.match:
                return [first, second]
    return [whole]


def _read_part(text: str, grammar: Grammar, budget: Budget) -> Part:
    if len(text) > MAX_CLAUSE_LENGTH:
        return Part(text)
    clause = Clause(text.rstrip(" .!?؟,،;"), budget)
    if match := grammar.match(clause):
        return Part(text, match._replace(argument=match.argument.strip(" \"'“”«»*.!?؟,،;()")))
    return Part(text, courtesy=grammar.is_courtesy(clause))


def _continuation(previous: Part, text: str, grammar: Grammar, budget: Budget) -> Part | None:
    """Return the two clauses as one, if they are: "until Jan 5, 2027", or "Sure, take it back", which agrees."""
    joined = previous.text + text
    if len(joined) > MAX_CLAUSE_LENGTH:
        return None
    if previous.match and previous.match.name in ("vacation", "away"):
        kinds = {term.kind for term in calendar_terms(text)}
        if kinds and not kinds & {"unknown", "address"}:
            return Part(joined, previous.match._replace(argument=f"{previous.match.argument} {text}".strip(" .!?,")))
    if (
        previous.courtesy
        and (match := grammar.match(Clause(joined, budget)))
        and match.name in ("agree", "disagree", "decline")
    ):
        return Part(joined, match)
    return None


def _is_in_doubt(parts: list[Part]) -> bool:
    """Return whether the line's prose sets a condition, or says no to a command before it."""
    first = next(at for at, part in enumerate(parts) if part.match)
    return any(not part.match and part.text in REFUSALS for part in parts[first:]) or any(
        part.is_prose and DOUBTS.found_in(HARMLESS_DOUBTS.removed_from(part.text)) for part in parts
    )
