"""What a card costs a given player, and what that player still needs for a noble."""

from operator import le

from .cards import CARDS, NOBLES
from .gems import GOLD, Tokens, excess_over, minus
from .state import Hand


def price(hand: Hand, card: int) -> Tokens:
    """Return the card's cost, less one token for each card that the hand owns of that colour."""
    return excess_over(CARDS[card].cost, hand.bonuses)


def missing_tokens(hand: Hand, card: int) -> Tokens:
    """Return the part of the price that the hand's coloured tokens do not cover."""
    return excess_over(price(hand, card), hand.tokens)


def shortfall(hand: Hand, card: int) -> int:
    """Return how many more tokens the hand needs for the card after spending its gold; 0 if it can buy it."""
    return max(0, sum(missing_tokens(hand, card)) - hand.tokens[GOLD])


def usual_payment(hand: Hand, card: int) -> Tokens:
    """Return the default payment: coloured tokens first, then gold, even if the hand lacks that much gold."""
    owed = price(hand, card)
    missing = excess_over(owed, hand.tokens)
    return (*minus(owed, missing)[:GOLD], sum(missing))


def missing_bonuses(hand: Hand, noble: int) -> Tokens:
    """Return how many more cards of each colour the hand needs for this noble."""
    return excess_over(NOBLES[noble].demand, hand.bonuses)


def nobles_due(nobles: tuple[int, ...], bonuses: Tokens) -> tuple[int, ...]:
    """Return those of `nobles` whose demands `bonuses` meet."""
    return tuple([noble for noble in nobles if all(map(le, NOBLES[noble].demand, bonuses))])
