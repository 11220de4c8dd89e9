"""Completes a purchase for a mail's links: its payment, its noble, and each extra token that it may bring."""

from dataclasses import replace

from games.engine import Buy, View
from games.engine.gems import COLOURS, NO_TOKENS, minus, pile, plus
from games.engine.modules import module_of
from games.engine.prices import thrifty_payment, usual_payment
from games.engine.rules import noble_choices
from games.engine.state import TOKEN_LIMIT
from games.engine.suggestions import best_return, token_values


def purchase_choices(view: View, card: int) -> list[Buy]:
    """Return a legal purchase of the card for each choice of an extra token, the likeliest first.

    They differ in nothing else: each has the payment that wastes no gold, and the first noble if several are due.
    """
    hand = view.hands[view.mover]
    powers = module_of(view.rules).powers(hand)
    move = Buy(card, noble=next(iter(noble_choices(view, Buy(card))), None))
    if powers.gold_worth == 1 and not powers.token_after_purchase:
        return [move]
    paid = thrifty_payment(hand, card, view.rules)
    if paid != usual_payment(hand, card, view.rules):
        move = replace(move, payment=paid)
    if not powers.token_after_purchase:
        return [move]
    left, bank, values = minus(hand.tokens, paid), plus(view.bank, paid), token_values(view)
    tokens = [pile([gem]) for gem in sorted(COLOURS, key=lambda gem: -values[gem]) if bank[gem]]
    choices = [replace(move, taken=token, returned=best_return(left, token, values)) for token in tokens]
    if tokens and sum(left) < TOKEN_LIMIT:
        return choices
    return [move, *(swap for swap in choices if swap.returned not in (swap.taken, NO_TOKENS))]
