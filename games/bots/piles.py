"""A pile of tokens as one integer, a byte for each gem, so that `+` and `-` work on all six at once."""

from games.engine import GOLD, Tokens

Pile = int

GOLD_SHIFT = 8 * GOLD
ONE_OF = tuple(1 << 8 * gem for gem in range(6))
COLOURED = ONE_OF[GOLD] - 1
_TOP_BITS = 0x80 * sum(ONE_OF)


def pack(tokens: Tokens) -> Pile:
    return int.from_bytes(bytes(tokens), "little")


def unpack(pile: Pile) -> bytes:
    return pile.to_bytes(6, "little")


def size(pile: Pile) -> int:
    return pile % 255  # as casting out nines sums the digits of a decimal


def beyond(wanted: Pile, held: Pile) -> Pile:
    """The part of `wanted` that `held` does not cover."""
    difference = (wanted | _TOP_BITS) - held
    unborrowed = difference & _TOP_BITS
    return difference & (unborrowed - (unborrowed >> 7))
