"""What a card costs a given player, and what that player still needs for a noble."""

from operator import le

from .cards import CARDS, NOBLES
from .gems import GOLD, Tokens, excess_over, minus
from .hand import Hand
from .modules import module_of
from .ruleset import RuleSet


def price(hand: Hand, card: int) -> Tokens:
    """Return the card's cost, less one token for each card that the hand owns of that colour."""
    return excess_over(CARDS[card].cost, hand.bonuses)


def missing_tokens(hand: Hand, card: int) -> Tokens:
    """Return the part of the price that the hand's coloured tokens do not cover."""
    return excess_over(price(hand, card), hand.tokens)


def gold_worth(hand: Hand, rules: RuleSet) -> int:
    """Return how many tokens of one colour each of the hand's gold pays for."""
    return module_of(rules).powers(hand).gold_worth


def gold_needed(missing: Tokens, worth: int) -> int:
    """Return the least gold that pays for these coloured tokens."""
    return sum(missing) if worth == 1 else sum([-(-count // worth) for count in missing])


def covered_by_gold(missing: Tokens, gold: int, worth: int) -> int:
    """Return the most of these coloured tokens that so much gold pays for."""
    if worth == 1:
        return min(gold, sum(missing))
    portions = [min(worth, count - paid) for count in missing for paid in range(0, count, worth)]
    return sum(sorted(portions, reverse=True)[:gold])


def shortfall(hand: Hand, card: int, rules: RuleSet) -> int:
    """Return how many more tokens the hand needs for the card after spending its gold; 0 if it can buy it."""
    missing = missing_tokens(hand, card)
    return sum(missing) - covered_by_gold(missing, hand.tokens[GOLD], gold_worth(hand, rules))


def usual_payment(hand: Hand, card: int, rules: RuleSet) -> Tokens:
    """Return the default payment: coloured tokens first, then gold, even if the hand lacks that much gold."""
    owed = price(hand, card)
    missing = excess_over(owed, hand.tokens)
    return (*minus(owed, missing)[:GOLD], gold_needed(missing, gold_worth(hand, rules)))


def thrifty_payment(hand: Hand, card: int, rules: RuleSet) -> Tokens:
    """Return the usual payment, less the coloured tokens that its gold could pay for as well."""
    usual, worth = usual_payment(hand, card, rules), gold_worth(hand, rules)
    spare = tuple(-count % worth for count in missing_tokens(hand, card))
    return excess_over(usual, spare)


def missing_bonuses(hand: Hand, noble: int) -> Tokens:
    """Return how many more cards of each colour the hand needs for this noble."""
    return excess_over(NOBLES[noble].demand, hand.bonuses)


def nobles_due(nobles: tuple[int, ...], bonuses: Tokens) -> tuple[int, ...]:
    """Return those of `nobles` whose demands `bonuses` meet."""
    return tuple([noble for noble in nobles if all(map(le, NOBLES[noble].demand, bonuses))])
