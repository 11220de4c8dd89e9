"""The rules of one turn, in the rule book's order: checks a move and applies it to a position."""

from dataclasses import replace

from .cards import CARDS, LEVELS, NOBLES
from .ending import next_turn
from .gems import GOLD, NO_TOKENS, ONE_GOLD, Tokens, excess_over, minus, plus
from .hand import Hand
from .modules import Module, module_of
from .moves import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .prices import (
    covered_by_gold,
    gold_needed,
    gold_worth,
    missing_tokens,
    nobles_due,
    price,
    shortfall,
    usual_payment,
)
from .refusals import Ambiguous, Cause, Illegal, Malformed
from .ruleset import RuleSet
from .state import EMPTY, FACE_UP, MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT, State

_Cards = tuple[int, ...]


def play(state: State, move: Move) -> State:
    """Return the position after the mover plays `move`. Raises Illegal, or Ambiguous if a choice is left open."""
    rules, bank, table, decks, nobles, hands, mover, round_, passes, ending = state
    if ending:
        raise Illegal(Cause.GAME_OVER)
    hand, module = hands[mover], module_of(rules)
    tokens, bonuses, cards, reserved, blind, own_nobles, points, _ = hand

    match move:
        case Take():
            _check_take(module, hand, bank, move.tokens)
            tokens, bank = _receive(tokens, bank, move.tokens, move.returned)
        case Buy():
            if move.taken != NO_TOKENS:
                _check_may_take_after_buying(module, hand, move)
            if move.card in reserved and move.card in CARDS:
                reserved, blind = _without(reserved, move.card), _without(blind, move.card)
            else:
                table, decks = _take_from_table(table, decks, move.card, Cause.NOT_FOR_SALE)
            payment = _checked_payment(hand, move, rules)
            tokens, bank = minus(tokens, payment), plus(bank, payment)
            if module.powers(hand).token_after_purchase or move.returned != NO_TOKENS:
                _check_token_after_buying(module, bank, move, held=sum(tokens))
                tokens, bank = _receive(tokens, bank, move.taken, move.returned)
            card = CARDS[move.card]
            bonuses = _replace_at(bonuses, card.bonus, bonuses[card.bonus] + 1)
            cards, points = (*cards, move.card), points + card.points
        case Reserve():
            _check_reserve_limit(state)
            table, decks = _take_from_table(table, decks, move.card, Cause.NOT_ON_TABLE)
            reserved = (*reserved, move.card)
            tokens, bank = _receive(tokens, bank, gold_for_reserving(state), move.returned)
        case ReserveDeck():
            _check_reserve_limit(state)
            drawn, decks = _draw(decks, move.level)
            if drawn == EMPTY:
                raise Illegal(Cause.DECK_EMPTY, number=move.level)
            reserved, blind = (*reserved, drawn), (*blind, drawn)
            tokens, bank = _receive(tokens, bank, gold_for_reserving(state), move.returned)
        case Pass():
            if not must_pass(state):
                raise Illegal(Cause.MUST_MOVE)

    for noble in _visiting_nobles(state, bonuses, move.noble):
        nobles, own_nobles, points = _without(nobles, noble), (*own_nobles, noble), points + NOBLES[noble].points

    hand = module.end_turn(hand, Hand(tokens, bonuses, cards, reserved, blind, own_nobles, points))
    hands = (*hands[:mover], hand, *hands[mover + 1 :])
    passes = passes + 1 if isinstance(move, Pass) else 0
    mover, round_, ending = next_turn(module, hands, mover, round_, passes)
    return State(rules, bank, table, decks, nobles, hands, mover, round_, passes, ending)


def canonical(state: State, move: Move) -> Move:
    """Return a legal move as records hold it: with a payment only if unusual, and a noble only if there is a choice."""
    hand = state.hands[state.mover]
    if isinstance(move, Buy) and move.payment and move.payment == usual_payment(hand, move.card, state.rules):
        move = replace(move, payment=None)
    if move.noble is not None and not noble_choices(state, move):
        move = replace(move, noble=None)
    return move


# Taking tokens


def _check_take(module: Module, hand: Hand, bank: Tokens, taken: Tokens) -> None:
    total, largest, held = sum(taken), max(taken), sum(hand.tokens)
    if taken[GOLD]:
        raise Illegal(Cause.GOLD_TAKEN)
    if largest not in (1, 2) or total > 3 or min(taken) < 0:
        post = module.power_sources["token_with_pair"] if module.powers(hand).token_with_pair else 0
        raise Illegal(Cause.TAKE_SHAPE, number=post)
    if largest == 2:
        _check_pair(module, hand, bank, taken)
        return
    _check_in_bank(bank, taken)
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
        _check_in_bank(bank, taken)
    elif post and gives_third and full_take(bank) > 1 and sum(hand.tokens) + 2 < TOKEN_LIMIT:
        raise Ambiguous(Cause.WHICH_EXTRA_TOKEN, number=post)


def _check_in_bank(bank: Tokens, taken: Tokens) -> None:
    if 0 in bank and any(missing := excess_over(taken, bank)):
        raise Illegal(Cause.PILE_EMPTY, gem=missing.index(1))


def full_take(bank: Tokens) -> int:
    """Return how many different colours a take must have: three, or as many as the bank has left."""
    return min(3, GOLD - bank[:GOLD].count(0))


# Reserving


def may_reserve(state: State) -> bool:
    limit = state.rules.reserve_limit
    return limit is None or len(state.hands[state.mover].reserved) < limit


def _check_reserve_limit(state: State) -> None:
    if not may_reserve(state):
        raise Illegal(Cause.RESERVE_LIMIT, count=state.rules.reserve_limit or 0)


def gold_for_reserving(state: State) -> Tokens:
    """Return the gold that a reserve brings: one, or none if the bank has none or the mover is at the limit."""
    limit = state.rules.gold_limit
    has_room = limit is None or state.hands[state.mover].tokens[GOLD] < limit
    return ONE_GOLD if state.bank[GOLD] and has_room else NO_TOKENS


def _take_from_table(
    table: _Cards, decks: tuple[_Cards, ...], card: int, cause_if_absent: Cause
) -> tuple[_Cards, tuple[_Cards, ...]]:
    """Take a card off the table and refill its place. Returns the new table and decks."""
    if card not in CARDS:
        raise Illegal(Cause.NO_SUCH_CARD, number=card)
    if card not in table:  # the same refusal wherever the card is, so that it reveals no hidden card
        raise Illegal(cause_if_absent, number=card)
    place = table.index(card)
    drawn, decks = _draw(decks, place // FACE_UP + 1)
    return _replace_at(table, place, drawn), decks


def _draw(decks: tuple[_Cards, ...], level: int) -> tuple[int, tuple[_Cards, ...]]:
    """Return the top card of a deck (EMPTY if it has run out), and the decks without it."""
    if level not in LEVELS:
        raise Ambiguous(Cause.WHICH_DECK)
    deck = decks[level - 1]
    return deck[0] if deck else EMPTY, (*decks[: level - 1], deck[1:], *decks[level:])


# Buying


def _checked_payment(hand: Hand, move: Buy, rules: RuleSet) -> Tokens:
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
    _check_held(hand.tokens, payment)
    return payment


def _check_may_take_after_buying(module: Module, hand: Hand, move: Buy) -> None:
    if module.powers(hand).token_after_purchase:
        return
    if post := module.power_sources.get("token_after_purchase"):
        raise Illegal(Cause.NEEDS_POST, number=post)
    raise Malformed(Cause.MUDDLED, guesses=(Buy(move.card, move.payment, move.noble), Take(move.taken, move.returned)))


def _check_token_after_buying(module: Module, bank: Tokens, move: Buy, held: int) -> None:
    """Check the token that follows a purchase, given the bank and the size of the hand after paying."""
    if move.taken[GOLD]:
        raise Illegal(Cause.GOLD_TAKEN)
    if move.taken == NO_TOKENS and move.returned != NO_TOKENS:
        raise Illegal(Cause.NEEDLESS_RETURN)
    is_left_out = move.taken == NO_TOKENS and held < TOKEN_LIMIT and any(bank[:GOLD])
    if is_left_out or sum(move.taken) > 1 or min(move.taken) < 0:
        raise Ambiguous(Cause.WHICH_EXTRA_TOKEN, number=module.power_sources["token_after_purchase"])
    _check_in_bank(bank, move.taken)


# Passing


def must_pass(state: State) -> bool:
    """Tell whether the mover can neither take tokens, reserve nor buy."""
    hand, face_up = state.hands[state.mover], [card for card in state.table if card != EMPTY]
    if any(state.bank[:GOLD]) or (face_up and may_reserve(state)):
        return False
    return all(shortfall(hand, card, state.rules) for card in (*face_up, *hand.reserved) if card in CARDS)


# The limit of ten tokens


def _receive(tokens: Tokens, bank: Tokens, gained: Tokens, returned: Tokens) -> tuple[Tokens, Tokens]:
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
    _check_held(tokens, returned)
    return minus(tokens, returned), plus(bank, returned)


def _check_held(held: Tokens, given: Tokens) -> None:
    if any(missing := excess_over(given, held)):
        raise Illegal(Cause.TOKENS_NOT_HELD, tokens=missing)


# Nobles

_MIN_CARDS_FOR_A_NOBLE = min(sum(noble.demand) for noble in NOBLES.values())


def _visiting_nobles(state: State, bonuses: Tokens, chosen: int | None) -> tuple[int, ...]:
    """Return the nobles that come to the mover at the end of this turn."""
    due = nobles_due(state.nobles, bonuses) if sum(bonuses) >= _MIN_CARDS_FOR_A_NOBLE else ()
    if chosen is not None and chosen not in due:
        module = module_of(state.rules)
        raise Illegal(Cause.NOBLE_NOT_DUE, number=chosen, word="" if module.has_nobles else module.name)
    if len(due) < 2 or state.rules.nobles_come_together:
        return due
    if chosen is None:
        raise Ambiguous(Cause.WHICH_NOBLE)
    return (chosen,)


def noble_choices(state: State, move: Move) -> tuple[int, ...]:
    """Return the nobles among which `move` must choose, or an empty tuple if there is no choice."""
    if state.rules.nobles_come_together:
        return ()
    bonuses = state.hands[state.mover].bonuses
    if isinstance(move, Buy):
        gem = CARDS[move.card].bonus
        bonuses = _replace_at(bonuses, gem, bonuses[gem] + 1)
    due = nobles_due(state.nobles, bonuses)
    return due if len(due) > 1 else ()


def _replace_at(items: tuple[int, ...], place: int, item: int) -> tuple[int, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _without(items: tuple[int, ...], removed: int) -> tuple[int, ...]:
    return tuple([item for item in items if item != removed])
