"""Every way in which a take, a reserve or a payment can change a seat's tokens, each result once."""

from functools import lru_cache
from itertools import combinations

from games.engine import GOLD
from games.engine.gems import COLOURS
from games.engine.state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT

from ..packed_piles import GOLD_SHIFT, ONE_OF, Pile, beyond, size, unpack

TOKENS_A_TURN = 3  # the most that one turn brings

Change = int
"""The difference of two piles. Adding it to a seat's tokens, and subtracting it from the bank, gives piles again."""


def coloured(tokens: Pile) -> int:
    return size(tokens) - (tokens >> GOLD_SHIFT)


def takes(bank: Pile, tokens: Pile) -> tuple[Change, ...]:
    """Return the result of every take with every return."""
    return _takes(*_stock(bank), tokens)


@lru_cache(maxsize=1 << 14)
def _stock(bank: Pile) -> tuple[tuple[Pile, ...], tuple[Pile, ...]]:
    """Return the single tokens and the pairs that the bank offers."""
    counts = unpack(bank)
    return (
        tuple([ONE_OF[gem] for gem in COLOURS if counts[gem]]),
        tuple([2 * ONE_OF[gem] for gem in COLOURS if counts[gem] >= MIN_PILE_TO_TAKE_TWO]),
    )


@lru_cache(maxsize=1 << 11)
def _takes(singles: tuple[Pile, ...], pairs: tuple[Pile, ...], tokens: Pile) -> tuple[Change, ...]:
    # A short take that ends at the token limit equals a full one whose surplus goes straight back.
    full = map(sum, combinations(singles, min(TOKENS_A_TURN, len(singles)))) if singles else ()
    return tuple(dict.fromkeys([change for taken in (*full, *pairs) for change in gains(tokens, taken)]))


@lru_cache(maxsize=1 << 12)
def gains(tokens: Pile, gained: Pile) -> tuple[Change, ...]:
    """Return the result of gaining these tokens, with every return that the token limit demands."""
    held = tokens + gained
    return tuple([gained - returned for returned in _selections(held, max(0, size(held) - TOKEN_LIMIT))])


@lru_cache(maxsize=1 << 14)
def payments(tokens: Pile, price: Pile) -> tuple[Change, ...]:
    """Return every way to pay a price that the tokens cover, the usual one first."""
    missing = beyond(price, tokens)
    coloured, gold = price - missing, size(missing)
    return tuple(
        [
            saved - coloured - (gold + extra) * ONE_OF[GOLD]
            for extra in range((tokens >> GOLD_SHIFT) - gold + 1)
            for saved in _selections(coloured, extra)
        ]
    )


@lru_cache(maxsize=1 << 13)
def _selections(tokens: Pile, count: int) -> tuple[Pile, ...]:
    """Return every distinct way to pick `count` of these tokens, those without gold first."""
    if not count:
        return (0,)
    singles = [one for one, held in zip(ONE_OF, unpack(tokens), strict=True) if held]
    return tuple(sorted({one + rest for one in singles for rest in _selections(tokens - one, count - 1)}))


@lru_cache(maxsize=1 << 14)
def gold_needed(missing: Pile, turns: int) -> int:
    """Return how many of the `missing` tokens are still missing after the best `turns` takes from a full bank."""
    if not turns or not missing:
        return size(missing)
    counts = unpack(missing)
    largest = sorted(COLOURS, key=counts.__getitem__)[-3:]
    best_takes = sum([ONE_OF[gem] for gem in largest]), 2 * ONE_OF[largest[-1]]
    return min([gold_needed(beyond(missing, taken), turns - 1) for taken in best_takes])
