"""Works out which of the offered moves a reply picks, by its number or by a word that only one of them has."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine import Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.engine.gems import NO_TOKENS

from .moves.named_tokens import named_tokens
from .moves.phrases import Tag
from .moves.powers import without_extra_token
from .moves.tokenizer import Word, tokenize
from .token_answers import move_asked_about

_IGNORED = frozenset({Tag.LINK, Tag.COURTESY, Tag.LEAD_IN, Tag.CARD, Tag.TOKEN})
_APOLOGIES = frozenset({"sorry", "meant", "mean", "oops", "yes", "ببخشید", "منظورم", "بود", "one"})
_MAX_LENGTH = 80


def choices_numbered(number: int, moves: Sequence[Move | None]) -> list[int]:
    """Return the indexes of the offers that a number may mean: by its place in the list, or as a card's or noble's."""
    place = len(moves) if number == -1 else number
    by_name = [index for index, move in enumerate(moves) if move and number in _numbers_in(move)]
    if len(moves) > 1 and move_asked_about(moves):  # they all have the same card and noble
        by_name = []
    return list(dict.fromkeys([place - 1] * (0 < place <= len(moves)) + by_name))


def _numbers_in(move: Move) -> tuple[int | None, ...]:
    return move.noble, move.card if isinstance(move, Buy | Reserve) else None


def move_picked_by_words(text: str, moves: Sequence[Move]) -> Move | None:
    """Return the move that "reserve it", "blue" or "give back a red" picks or completes, if there is just one."""
    words = [
        word for word in tokenize(text[: _MAX_LENGTH + 1]) if word.tag not in _IGNORED and word.text not in _APOLOGIES
    ]
    words = [word for word in words if word.text not in ".!"]
    if not words or not moves or len(text) > _MAX_LENGTH:
        return None
    if completed := _with_return(words, moves):
        return completed
    matching = [move for move in moves if all(_is_part_of(word, move) for word in words)]
    return as_picked(matching[0], moves) if len(matching) == 1 < len(moves) else None


def as_picked(move: Move, offered: Sequence[Move]) -> Move:
    """Return an offer that was picked by its verb or card. An extra token that only we suggested is still to choose."""
    is_one_purchase = all(
        isinstance(each, Buy) and isinstance(move, Buy) and each.card == move.card for each in offered
    )
    if not isinstance(move, Buy) or not any(move.taken) or is_one_purchase:
        return move
    return replace(without_extra_token(move), noble=None)


def _with_return(words: list[Word], moves: Sequence[Move]) -> Move | None:
    """Return the move with the named tokens given back, if the offers differ only in that."""
    first, named = moves[0], named_tokens(words)
    if isinstance(first, Pass) or first.returned == NO_TOKENS or named is None:
        return None
    if any(word.tag not in (Tag.GEM, Tag.NUMBER, Tag.COUNT, Tag.RETURN, Tag.BACK) for word in words):
        return None
    is_one_move = all(not isinstance(move, Pass) and replace(move, returned=first.returned) == first for move in moves)
    # Without "give back", tokens could be another take, unless the question was which to give back.
    says_return = any(word.tag in (Tag.RETURN, Tag.BACK) for word in words)
    fits = sum(named.tokens) == sum(first.returned) and (says_return or len(moves) > 1)
    return replace(first, returned=named.tokens) if is_one_move and fits else None


def _is_part_of(word: Word, move: Move) -> bool:
    match word.tag, move:
        case (
            (Tag.BUY, Buy())
            | (Tag.RESERVE, Reserve() | ReserveDeck())
            | (Tag.NOBLE, _)
            | (Tag.DECK | Tag.LEVEL, ReserveDeck())
        ):
            return True
        case Tag.GEM, Take():
            return bool(move.tokens[word.value])
        case Tag.NUMBER, ReserveDeck():
            return move.level == word.value
        case Tag.NUMBER, _:
            return move.noble == word.value
    return False
