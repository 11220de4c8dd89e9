"""What one seat owns."""

from typing import NamedTuple

from .gems import NO_TOKENS, Tokens


class Hand(NamedTuple):
    """Holds everything that one seat owns."""

    tokens: Tokens = NO_TOKENS
    bonuses: Tokens = NO_TOKENS
    cards: tuple[int, ...] = ()
    reserved: tuple[int, ...] = ()
    blind: tuple[int, ...] = ()  # those reserves that came from a deck, unseen by the others
    nobles: tuple[int, ...] = ()
    points: int = 0
    out: bool = False  # the seat has resigned or forfeited
