"""The rules of paying for a card, and of the token that may follow a purchase."""

from .gems import GOLD, NO_TOKENS, Tokens, minus
from .hand import Hand
from .modules import Module
from .moves import Buy, Take
from .prices import (
    covered_by_gold,
    gold_needed,
    gold_worth,
    missing_tokens,
    price,
    usual_payment,
)
from .refusals import Ambiguous, Cause, Illegal, Malformed
from .ruleset import RuleSet
from .state import TOKEN_LIMIT
from .taking import check_held, check_in_bank


def checked_payment(hand: Hand, move: Buy, rules: RuleSet) -> Tokens:
    """Return the tokens that pay for the card. Raises Illegal if the payment is wrong or the hand lacks it."""
    usual, payment = usual_payment(hand, move.card, rules), move.payment
    if usual[GOLD] > hand.tokens[GOLD]:
        missing = missing_tokens(hand, move.card)
        covered = covered_by_gold(missing, hand.tokens[GOLD], gold_worth(hand, rules))
        raise Illegal(Cause.CANNOT_AFFORD, number=move.card, tokens=missing, count=covered)
    if payment is None:
        return usual
    owed, worth = price(hand, move.card), gold_worth(hand, rules)
    left_to_gold = minus(owed, payment)[:GOLD]
    if min(*left_to_gold, *payment) < 0 or not gold_needed(left_to_gold, worth) <= payment[GOLD] <= sum(left_to_gold):
        raise Illegal(Cause.WRONG_PAYMENT, number=move.card, tokens=owed, count=worth if worth > 1 else 0)
    check_held(hand.tokens, payment)
    return payment


def check_may_take_after_buying(module: Module, hand: Hand, move: Buy) -> None:
    if module.powers(hand).token_after_purchase:
        return
    if post := module.power_sources.get("token_after_purchase"):
        raise Illegal(Cause.NEEDS_POST, number=post)
    raise Malformed(Cause.MUDDLED, guesses=(Buy(move.card, move.payment, move.noble), Take(move.taken, move.returned)))


def check_token_after_buying(module: Module, bank: Tokens, move: Buy, held: int) -> None:
    """Check the token that follows a purchase, given the bank and the size of the hand after paying."""
    if move.taken[GOLD]:
        raise Illegal(Cause.GOLD_TAKEN)
    if move.taken == NO_TOKENS and move.returned != NO_TOKENS:
        raise Illegal(Cause.NEEDLESS_RETURN)
    is_left_out = move.taken == NO_TOKENS and held < TOKEN_LIMIT and any(bank[:GOLD])
    if is_left_out or sum(move.taken) > 1 or min(move.taken) < 0:
        raise Ambiguous(Cause.WHICH_EXTRA_TOKEN, number=module.power_sources["token_after_purchase"])
    check_in_bank(bank, move.taken)
