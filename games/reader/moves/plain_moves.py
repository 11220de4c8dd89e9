"""Tells, without a table, whether a line plainly holds a move."""

from games.engine.parsing import MAX_MOVE_LENGTH, try_parse

from .clauses import ACTIONS, Clause, find_clauses
from .named_cards import describe, names_a_card
from .named_tokens import named_tokens
from .other_words import is_cited
from .phrases import Tag
from .sentences import split_sentences
from .tokenizer import Word


def has_plain_move(line: str) -> bool:
    """Return whether a sentence is a move and nothing else, or has a verb directly beside a whole move's object."""
    if len(line) > MAX_MOVE_LENGTH:
        return False
    return bool(try_parse(line)) or any(
        _is_plain(clause, sentence.words)
        for sentence in split_sentences([line])
        if not sentence.is_quoted
        for clause in find_clauses(sentence.words)
    )


def _is_plain(clause: Clause, words: list[Word]) -> bool:
    if clause.verb not in (None, *ACTIONS) or clause.negated or is_cited(words, clause.places):
        return False
    stands_alone = not any(word.tag is Tag.WORD for word in words)
    has_its_verb = not {clause.start - 1, clause.end}.isdisjoint(clause.verb_places)
    if names_a_card(clause.words) or clause.verb in (Tag.BUY, Tag.RESERVE):
        described = describe(clause.words)
        if described.from_deck and described.level:
            return stands_alone or has_its_verb
        if stands_alone:
            return bool(clause.verb and (described.numbers or described.has_features))
        return has_its_verb and clause.verb is not Tag.TAKE and bool(described.numbers)
    named = named_tokens(clause.words)
    shape = sorted(filter(None, named.tokens)) if named else []
    return (stands_alone or has_its_verb) if shape in ([1, 1, 1], [2]) else stands_alone and bool(clause.verb and shape)
