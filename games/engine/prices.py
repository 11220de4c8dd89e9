"""What a card costs one player, and what a noble still asks of them."""

from operator import le

from .cards import CARDS, NOBLES
from .gems import GOLD, Tokens, beyond, minus
from .state import Hand


def price(hand: Hand, card: int) -> Tokens:
    """The cost, less one token for each card owned of that colour."""
    return beyond(CARDS[card].cost, hand.bonuses)


def lack(hand: Hand, card: int) -> Tokens:
    """The part of the price that coloured tokens do not cover."""
    return beyond(price(hand, card), hand.tokens)


def shortfall(hand: Hand, card: int) -> int:
    """How many more tokens the card needs, once gold is spent. 0 where it can be bought."""
    return max(0, sum(lack(hand, card)) - hand.tokens[GOLD])


def usual_payment(hand: Hand, card: int) -> Tokens:
    """Coloured tokens first, and gold for the rest, whether or not the hand has that much gold."""
    owed = price(hand, card)
    missing = beyond(owed, hand.tokens)
    return (*minus(owed, missing)[:GOLD], sum(missing))


def noble_lack(hand: Hand, noble: int) -> Tokens:
    """The cards still to buy before this noble comes."""
    return beyond(NOBLES[noble].demand, hand.bonuses)


def nobles_due(nobles: tuple[int, ...], bonuses: Tokens) -> tuple[int, ...]:
    return tuple([noble for noble in nobles if all(map(le, NOBLES[noble].demand, bonuses))])
