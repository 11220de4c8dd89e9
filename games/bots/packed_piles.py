"""Packs a pile of tokens into one integer, a byte for each gem, so that `+` and `-` work on all six at once."""

from games.engine import GOLD, Tokens

Pile = int

GOLD_SHIFT = 8 * GOLD
ONE_OF = tuple(1 << 8 * gem for gem in range(6))
_TOP_BITS = 0x80 * sum(ONE_OF)


def pack(tokens: Tokens) -> Pile:
    return int.from_bytes(bytes(tokens), "little")


def unpack(pile: Pile) -> bytes:
    return pile.to_bytes(6, "little")


def size(pile: Pile) -> int:
    return pile % 255  # this sums the bytes, because 256 % 255 == 1


def beyond(wanted: Pile, held: Pile) -> Pile:
    """Return the part of `wanted` that `held` does not cover."""
    difference = (wanted | _TOP_BITS) - held
    unborrowed = difference & _TOP_BITS
    return difference & (unborrowed - (unborrowed >> 7))
