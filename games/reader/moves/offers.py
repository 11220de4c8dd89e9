"""Turns what a reply may mean into legal moves to offer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.engine import Ambiguous, Buy, Cause, Move, Refusal, Take, View, play
from games.engine.rules import canonical
from games.engine.suggestions import MAX_SUGGESTIONS, extra_token_choices, likely_moves

from .powers import allows_extra_tokens, without_extra_token


class Offers(NamedTuple):
    moves: tuple[Move, ...]  # all legal
    refusal: Refusal | None = None  # if no meaning is legal as it stands, why the likeliest is not


def legal_offers(meant: Sequence[Move], view: View) -> Offers:
    """Return the meanings that are legal or, if none is, the legal moves of the same kind that are most like them."""
    legal: dict[Move, None] = {}
    refusals: list[Refusal] = []
    lack_a_token: dict[Move, Refusal] = {}
    meant = [each for move in meant for each in _in_this_game(move, view)]
    for move in list(dict.fromkeys(meant))[: 4 * MAX_SUGGESTIONS]:
        try:
            play(view, move)
        except Refusal as refusal:
            refusals.append(refusal)
            if refusal.cause is Cause.WHICH_EXTRA_TOKEN:
                lack_a_token[move] = refusal
            if isinstance(refusal, Ambiguous) and len(meant) > 1:  # it only lacks its return, token or noble
                legal |= dict.fromkeys(likely_moves(view, [move], limit=1))
        else:
            legal[canonical(view, move)] = None
    for move, lack in lack_a_token.items():
        is_the_only_move = all(_bare(each) == _bare(canonical(view, move)) for each in legal)
        if is_the_only_move and (choices := extra_token_choices(view, move)):  # with fewer, we would be choosing
            return Offers(tuple(sorted(choices, key=lambda each: each not in meant)), lack)
    if legal or not refusals:
        return Offers(tuple(legal)[:MAX_SUGGESTIONS])
    alike = tuple(move for move in likely_moves(view, meant) if any(type(move) is type(each) for each in meant))
    return Offers(alike, refusals[0])


def _in_this_game(move: Move, view: View) -> tuple[Move, ...]:
    """Without trading posts, "buy 17 take red" is two moves."""
    if isinstance(move, Buy) and any(move.taken) and not allows_extra_tokens(view.rules):
        return Buy(move.card, move.payment, move.noble), Take(move.taken, move.returned)
    return (move,)


def _bare(move: Move) -> Move:
    return replace(without_extra_token(move), noble=None)
