"""The rules of taking tokens, and of the limit of ten."""

from .gems import GOLD, NO_TOKENS, Tokens, excess_over, minus, plus
from .hand import Hand
from .modules import Module
from .refusals import Ambiguous, Cause, Illegal
from .state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT


def check_take(module: Module, hand: Hand, bank: Tokens, taken: Tokens) -> None:
    total, largest, held = sum(taken), max(taken), sum(hand.tokens)
    if taken[GOLD]:
        raise Illegal(Cause.GOLD_TAKEN)
    if largest not in (1, 2) or total > 3 or min(taken) < 0:
        post = module.power_sources["token_with_pair"] if module.powers(hand).token_with_pair else 0
        raise Illegal(Cause.TAKE_SHAPE, number=post)
    if largest == 2:
        _check_pair(module, hand, bank, taken)
        return
    check_in_bank(bank, taken)
    if total < 3 and total < full_take(bank) and held + total < TOKEN_LIMIT:
        raise Illegal(Cause.TAKE_MORE, count=full_take(bank))


def _check_pair(module: Module, hand: Hand, bank: Tokens, taken: Tokens) -> None:
    """Check a take of two of one colour, with or without a third token."""
    gem, has_third = taken.index(2), 1 in taken
    post, gives_third = module.power_sources.get("token_with_pair"), module.powers(hand).token_with_pair
    if has_third and not gives_third:
        raise Illegal(Cause.NEEDS_POST, number=post) if post else Illegal(Cause.TAKE_SHAPE)
    if bank[gem] < MIN_PILE_TO_TAKE_TWO:
        raise Illegal(Cause.PILE_LOW if bank[gem] else Cause.PILE_EMPTY, gem=gem, count=bank[gem])
    if has_third:
        check_in_bank(bank, taken)
    elif post and gives_third and full_take(bank) > 1 and sum(hand.tokens) + 2 < TOKEN_LIMIT:
        raise Ambiguous(Cause.WHICH_EXTRA_TOKEN, number=post)


def check_in_bank(bank: Tokens, taken: Tokens) -> None:
    if 0 in bank and any(missing := excess_over(taken, bank)):
        raise Illegal(Cause.PILE_EMPTY, gem=missing.index(1))


def full_take(bank: Tokens) -> int:
    """Return how many different colours a take must have: three, or as many as the bank has left."""
    return min(3, GOLD - bank[:GOLD].count(0))


def receive(tokens: Tokens, bank: Tokens, gained: Tokens, returned: Tokens) -> tuple[Tokens, Tokens]:
    """Return the player's tokens and the bank after gaining and giving back tokens. Enforces the token limit."""
    tokens, bank = plus(tokens, gained), minus(bank, gained)
    excess = sum(tokens) - TOKEN_LIMIT
    if returned == NO_TOKENS:
        if excess > 0:
            raise Ambiguous(Cause.MUST_RETURN, count=excess)
        return tokens, bank
    if excess <= 0:
        raise Illegal(Cause.NEEDLESS_RETURN)
    if sum(returned) != excess or min(returned) < 0:
        raise Illegal(Cause.WRONG_RETURN, count=excess)
    check_held(tokens, returned)
    return minus(tokens, returned), plus(bank, returned)


def check_held(held: Tokens, given: Tokens) -> None:
    if any(missing := excess_over(given, held)):
        raise Illegal(Cause.TOKENS_NOT_HELD, tokens=missing)
