"""The six kinds of token, and arithmetic on piles of tokens."""

from collections.abc import Iterable
from functools import lru_cache
from operator import add, sub

WHITE, BLUE, GREEN, RED, BLACK, GOLD = GEMS = range(6)
COLOURS = range(5)
GEM_NAMES = ("white", "blue", "green", "red", "black", "gold")

Tokens = tuple[int, ...]
"""A count for each gem, in the order of GEM_NAMES. Costs and bonuses have the same shape, with no gold."""

NO_TOKENS: Tokens = (0, 0, 0, 0, 0, 0)
ONE_GOLD: Tokens = (0, 0, 0, 0, 0, 1)


def pile(gems: Iterable[int]) -> Tokens:
    """Count single tokens into a pile: `pile([RED, RED, GOLD])`."""
    counts = [0] * 6
    for gem in gems:
        counts[gem] += 1
    return tuple(counts)


def list_gems(tokens: Tokens) -> list[int]:
    """List the gem of each token in a pile, in canonical order. This is the reverse of `pile`."""
    return [gem for gem, count in enumerate(tokens) for _ in range(count)]


def plus(tokens: Tokens, more: Tokens) -> Tokens:
    return tuple(map(add, tokens, more))


def minus(tokens: Tokens, fewer: Tokens) -> Tokens:
    return tuple(map(sub, tokens, fewer))


@lru_cache(maxsize=4096)  # a turn mail asks about each card several times
def excess_over(wanted: Tokens, held: Tokens) -> Tokens:
    """Return the part of `wanted` that `held` does not cover."""
    return tuple([lack if lack > 0 else 0 for lack in map(sub, wanted, held)])
