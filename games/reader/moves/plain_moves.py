"""Tells, without a table, whether a line has a sentence that is a move and nothing else."""

from games.engine.parsing import MAX_MOVE_LENGTH, try_parse

from .clauses import ACTIONS, Clause, find_clauses
from .named_cards import describe, names_a_card
from .named_tokens import named_tokens
from .phrases import Tag
from .sentences import split_sentences


def has_plain_move(line: str) -> bool:
    if len(line) > MAX_MOVE_LENGTH:
        return False
    return bool(try_parse(line)) or any(
        _could_be_a_move(clause)
        for sentence in split_sentences([line])
        if not sentence.is_quoted and not any(word.tag is Tag.WORD for word in sentence.words)
        for clause in find_clauses(sentence.words)
    )


def _could_be_a_move(clause: Clause) -> bool:
    if clause.verb not in (None, *ACTIONS) or clause.negated:
        return False
    if names_a_card(clause.words) or clause.verb in (Tag.BUY, Tag.RESERVE):
        described = describe(clause.words)
        return bool(clause.verb and (described.numbers or described.has_features))
    named = named_tokens(clause.words)
    shape = sorted(filter(None, named.tokens)) if named else []
    return shape in ([1, 1, 1], [2]) or bool(clause.verb and shape)
