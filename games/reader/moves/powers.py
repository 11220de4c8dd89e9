"""What the powers of the trading posts change in how a move is read."""

import re
from dataclasses import replace

from games.engine import Buy, Move, RuleSet, Take, View
from games.engine.gems import NO_TOKENS, pile, plus
from games.engine.lexer import Kind, tokenize
from games.engine.modules import Powers, module_of
from games.engine.parsing import try_parse

_DROPPED_BY_THE_NOTATION = re.compile(r"[,،:;×()-]|(?<![a-z])x|\b(?:and|و)\b")


def powers_of(view: View) -> Powers:
    return module_of(view.rules).powers(view.hands[view.mover])


def allows_extra_tokens(rules: RuleSet) -> bool:
    """Return whether anybody can earn an extra token in this game."""
    return "token_after_purchase" in module_of(rules).power_sources


def is_a_pair(move: Move) -> bool:
    return isinstance(move, Take) and sorted(filter(None, move.tokens)) == [2]


def is_a_pair_and_third(move: Move) -> bool:
    return isinstance(move, Take) and sorted(filter(None, move.tokens)) == [1, 2]


def earns_a_token(move: Move, powers: Powers) -> bool:
    """Return whether the move comes with an extra token, named or not."""
    if isinstance(move, Buy):
        return powers.token_after_purchase
    return powers.token_with_pair and (is_a_pair(move) or is_a_pair_and_third(move))


def extra_token(move: Move) -> int | None:
    if isinstance(move, Buy) and sum(move.taken) == 1:
        return move.taken.index(1)
    return move.tokens.index(1) if isinstance(move, Take) and is_a_pair_and_third(move) else None


def with_extra_token(move: Move, gem: int) -> Move:
    """Return a purchase, or a take of a pair, with this token in place of any extra one."""
    move = without_extra_token(move)
    if isinstance(move, Buy):
        return replace(move, taken=pile([gem]))
    return replace(move, tokens=plus(move.tokens, pile([gem]))) if isinstance(move, Take) else move


def without_extra_token(move: Move) -> Move:
    if isinstance(move, Buy):
        return replace(move, taken=NO_TOKENS)
    if isinstance(move, Take) and is_a_pair_and_third(move):
        return replace(move, tokens=tuple(count if count == 2 else 0 for count in move.tokens))
    return move


def exact_move(text: str) -> Move | None:
    """Return the move that the text spells in notation, if it means the same at every table."""
    move = try_parse(text)
    return None if move is None or _depends_on_the_table(move, text) else move


def move_in_notation(text: str, view: View) -> Move | None:
    """Return the move that the text spells in the notation of this game."""
    move = try_parse(text)
    if move is None or not _depends_on_the_table(move, text):
        return move
    if isinstance(move, Buy):
        return move if allows_extra_tokens(view.rules) else None  # in other games, "buy 17 take red" is two moves
    return None if powers_of(view).token_with_pair else move


def _depends_on_the_table(move: Move, text: str) -> bool:
    if isinstance(move, Buy):
        return any(move.taken)
    # The notation drops punctuation, and so would read "two: red, blue" as two red and one blue.
    return (
        is_a_pair_and_third(move)
        and bool(_DROPPED_BY_THE_NOTATION.search(text.lower()))
        and any(word.kind in (Kind.DIGITS, Kind.NUMBER_WORD) for word in tokenize(text))
    )
