"""Tells, without a table, whether a line may hold a move. It errs towards yes."""

from games.engine.parsing import MAX_MOVE_LENGTH, try_parse

from .clauses import ACTIONS, find_clauses
from .phrases import Tag
from .sentences import split_sentences

_MAX_SEARCHED = 4 * MAX_MOVE_LENGTH  # characters of one line


def mentions_a_move(line: str) -> bool:
    if try_parse(line[: MAX_MOVE_LENGTH + 1]):
        return True
    for sentence in split_sentences([line[:_MAX_SEARCHED]]):
        for clause in find_clauses(sentence.words):
            gems = sum(word.tag is Tag.GEM for word in clause.words)
            is_a_pair = gems == 1 and any(
                word.value == 2 for word in clause.words if word.tag in (Tag.NUMBER, Tag.COUNT)
            )
            if clause.verb in ACTIONS or (clause.verb is None and (gems > 1 or is_a_pair)):
                return True
    return False
