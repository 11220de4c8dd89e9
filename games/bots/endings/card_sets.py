"""Sets of cards as integers with a byte for each card, so that one sum prices all 90 cards at once."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from games.engine import CARDS, GOLD, Card
from games.engine.cards import DECKS
from games.engine.gems import COLOURS

from ..packed_piles import Pile, pack, unpack

CardSet = int

MAX_POINTS = max(card.points for card in CARDS.values())
_MAX_COST = max(max(card.cost) for card in CARDS.values())
_MEMBER = 0x80  # the bit of a card's byte that says that it is in the set
_BYTES = max(CARDS) + 1

COST = {number: pack(card.cost) for number, card in CARDS.items()}
ONLY = {number: _MEMBER << 8 * number for number in CARDS}


def set_of(cards: Iterable[int]) -> CardSet:
    """Return the set of these cards, leaving out empty places and hidden cards."""
    return sum([ONLY[card] for card in cards if card > 0])


def _by_card(value: Callable[[Card], int]) -> int:
    return sum(value(card) << 8 * number for number, card in CARDS.items())


def _lacking(colour: int, held: int) -> int:
    return _by_card(lambda card: max(0, card.cost[colour] - held))


ALL_CARDS = set_of(CARDS)
OF_LEVEL = (0, *map(set_of, DECKS))
_ONES = _by_card(lambda _: 1)
_LACKING = [[_lacking(colour, held) for held in range(_MAX_COST + 1)] for colour in COLOURS]
_WORTH = [set_of(n for n, card in CARDS.items() if card.points >= points) for points in range(MAX_POINTS + 2)]


@lru_cache(maxsize=1 << 14)
def cards_in(cards: CardSet) -> tuple[int, ...]:
    """List a set's cards, those with the most points first."""
    found = []
    while cards:
        found.append(card := cards.bit_length() // 8 - 1)
        cards -= ONLY[card]
    return tuple(sorted(found, key=lambda card: -CARDS[card].points))


def worth(points: int) -> CardSet:
    """Return the cards that score at least this much."""
    return _WORTH[min(points, MAX_POINTS + 1)] if points > 0 else ALL_CARDS


def most_points(cards: CardSet) -> int:
    points = MAX_POINTS
    while points and not cards & _WORTH[points]:
        points -= 1
    return points


@lru_cache(maxsize=1 << 14)
def affordable(means: Pile, slack: int = 0) -> CardSet:
    """Return the cards that `means` (tokens plus bonuses, gold included) pay for with `slack` more of any colour."""
    return ALL_CARDS & ~(_shortfalls(means) + (_MEMBER - 1 - unpack(means)[GOLD] - slack) * _ONES)


def shortfalls(means: Pile) -> bytes:
    """Return, by card number, how many coloured tokens `means` lack."""
    return _shortfalls(means).to_bytes(_BYTES, "little")


def _shortfalls(means: Pile) -> int:
    return sum([lacking[min(held, _MAX_COST)] for lacking, held in zip(_LACKING, unpack(means), strict=False)])
