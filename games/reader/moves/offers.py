"""Turns what a reply may mean into legal moves to offer."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Ambiguous, Move, Refusal, View, play
from games.engine.rules import canonical
from games.engine.suggestions import MAX_SUGGESTIONS, likely_moves


class Offers(NamedTuple):
    moves: tuple[Move, ...]  # all legal
    refusal: Refusal | None = None  # if no meaning is legal as it stands, why the likeliest is not


def legal_offers(meant: Sequence[Move], view: View) -> Offers:
    """Return the meanings that are legal or, if none is, the legal moves of the same kind that are most like them."""
    legal: dict[Move, None] = {}
    refusals: list[Refusal] = []
    for move in list(dict.fromkeys(meant))[: 4 * MAX_SUGGESTIONS]:
        try:
            play(view, move)
        except Refusal as refusal:
            refusals.append(refusal)
            if isinstance(refusal, Ambiguous) and len(meant) > 1:  # it only lacks its return or its noble
                legal |= dict.fromkeys(likely_moves(view, [move], limit=1))
        else:
            legal[canonical(view, move)] = None
    if legal or not refusals:
        return Offers(tuple(legal)[:MAX_SUGGESTIONS])
    alike = tuple(move for move in likely_moves(view, meant) if any(type(move) is type(each) for each in meant))
    return Offers(alike, refusals[0])
