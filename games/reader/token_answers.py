"""Reads "red" or "a red, please" as the answer to the question which extra token a move takes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.engine import Move, View
from games.engine.gems import NO_TOKENS
from games.engine.rules import noble_choices

from .moves.phrases import Tag
from .moves.phrases import module_words as listed
from .moves.powers import extra_token, with_extra_token, without_extra_token
from .moves.tokenizer import NEGATED, tokenize
from .moves.word_lists import length_from

_MAX_LINES = 4  # that are searched
_MAX_LENGTH = 300  # of a line
_CLAUSE = re.compile(r"[^,،.!;؛…—–]+[,،.!;؛…—–\s]*")
_ALLOWED = ", ".join((listed.APOLOGIES, listed.ONE, listed.EXTRA, listed.ALSO, listed.AROUND_A_TOKEN, listed.POST))
_SAYS_NOTHING = (Tag.LINK, Tag.LEAD_IN, Tag.COURTESY, Tag.TOKEN)


def move_asked_about(offers: Sequence[Move | None]) -> Move | None:
    """Return the move without its extra token, if the offers are that move with one token each."""
    moves = [move for move in offers if move and extra_token(move) is not None]
    open_moves = {without_extra_token(move) for move in moves}
    if len(moves) != len(offers) or len(open_moves) != 1:
        return None
    move = open_moves.pop()
    return move if getattr(move, "returned", NO_TOKENS) == NO_TOKENS else None


def with_the_answer(lines: Sequence[str], asked: Move, view: View) -> list[str] | None:
    """Return the lines with the whole move in place of the colour that answers, or None if none does."""
    if noble_choices(view, asked)[:1] == (asked.noble,):  # the offers' own choice, and perhaps not the player's
        asked = replace(asked, noble=None)
    written = [(index, line) for index, line in enumerate(lines) if line][:_MAX_LINES]
    for index, line in written:
        clauses = _CLAUSE.findall(line) if len(line) <= _MAX_LENGTH else []
        is_a_signature = line.strip(" -.") in listed.PEOPLE and index != written[0][0]
        for at, clause in enumerate([] if is_a_signature else clauses):
            if len(gems := _gems_in(clause) or ()) == 1:
                before, after = (
                    [each.strip() for each in part if _gems_in(each) != set()]
                    for part in (clauses[:at], clauses[at + 1 :])
                )
                own = [" ".join(before), str(with_extra_token(asked, *gems)), " ".join(after)]
                return [*lines[:index], *filter(None, own), *lines[index + 1 :]]
    return None


def _gems_in(clause: str) -> set[int] | None:
    """Return the colours of a clause that says nothing else, or None if it does."""
    words, gems, at = tokenize(clause), [], 0
    is_a_request = any(word.text.startswith(("can ", "could ", "may ")) for word in words)
    while at < len(words):
        word, length = words[at], length_from(_ALLOWED, words, at)
        is_a_mark = word.tag is Tag.MARK and (is_a_request or word.text not in ("?", "؟", "❌", "👎"))
        is_a_take = (word.tag is Tag.TAKE and word.value != NEGATED) or word.tag is Tag.WITH
        if word.tag is Tag.GEM:
            gems.append(word)
        elif not (length or is_a_mark or is_a_take or word.tag in _SAYS_NOTHING):
            return None
        at += length or 1
    is_denied = gems and any(word.text in ("no", "نه") for word in words)
    return None if is_denied or len({word.text for word in gems}) < len(gems) else {word.value for word in gems}
