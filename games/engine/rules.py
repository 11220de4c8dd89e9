"""The rules of one turn, in the rule book's order: checks a move and applies it to a position."""

from dataclasses import replace

from .buying import check_may_take_after_buying, check_token_after_buying, checked_payment
from .cards import CARDS, LEVELS, NOBLES
from .ending import next_turn
from .gems import GOLD, NO_TOKENS, ONE_GOLD, Tokens, minus, plus
from .hand import Hand
from .modules import module_of
from .moves import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .prices import (
    nobles_due,
    shortfall,
    usual_payment,
)
from .refusals import Ambiguous, Cause, Illegal
from .state import EMPTY, FACE_UP, State
from .taking import check_take, receive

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
            check_take(module, hand, bank, move.tokens)
            tokens, bank = receive(tokens, bank, move.tokens, move.returned)
        case Buy():
            if move.taken != NO_TOKENS:
                check_may_take_after_buying(module, hand, move)
            if move.card in reserved and move.card in CARDS:
                reserved, blind = _without(reserved, move.card), _without(blind, move.card)
            else:
                table, decks = _take_from_table(table, decks, move.card, Cause.NOT_FOR_SALE)
            payment = checked_payment(hand, move, rules)
            tokens, bank = minus(tokens, payment), plus(bank, payment)
            if module.powers(hand).token_after_purchase or move.returned != NO_TOKENS:
                check_token_after_buying(module, bank, move, held=sum(tokens))
                tokens, bank = receive(tokens, bank, move.taken, move.returned)
            card = CARDS[move.card]
            bonuses = _replace_at(bonuses, card.bonus, bonuses[card.bonus] + 1)
            cards, points = (*cards, move.card), points + card.points
        case Reserve():
            _check_reserve_limit(state)
            table, decks = _take_from_table(table, decks, move.card, Cause.NOT_ON_TABLE)
            reserved = (*reserved, move.card)
            tokens, bank = receive(tokens, bank, gold_for_reserving(state), move.returned)
        case ReserveDeck():
            _check_reserve_limit(state)
            drawn, decks = _draw(decks, move.level)
            if drawn == EMPTY:
                raise Illegal(Cause.DECK_EMPTY, number=move.level)
            reserved, blind = (*reserved, drawn), (*blind, drawn)
            tokens, bank = receive(tokens, bank, gold_for_reserving(state), move.returned)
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


# Passing


def must_pass(state: State) -> bool:
    """Tell whether the mover can neither take tokens, reserve nor buy."""
    hand, face_up = state.hands[state.mover], [card for card in state.table if card != EMPTY]
    if any(state.bank[:GOLD]) or (face_up and may_reserve(state)):
        return False
    return all(shortfall(hand, card, state.rules) for card in (*face_up, *hand.reserved) if card in CARDS)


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
