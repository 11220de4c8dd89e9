"""The moves that the rules allow. All of it works on the mover's view as on the whole state."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from .actions import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .cards import CARDS, LEVELS
from .gems import COLOURS, GOLD, NO_TOKENS, Tokens, minus, pile, plus
from .prices import shortfall, usual_payment
from .rules import full_take, gold_for_reserving, may_reserve, noble_choices
from .state import PILE_FOR_TWO, TOKEN_LIMIT, Hand, State


def legal_moves(state: State) -> list[Move]:
    """Every legal move, once each and in canonical form."""
    return [move for opening in base_moves(state) for move in completions(state, opening)]


def base_moves(state: State) -> list[Move]:
    """What the mover can do, before any return, payment or noble is chosen."""
    if state.over:
        return []
    hand = state.hands[state.mover]
    face_up = [card for card in state.table if card in CARDS]
    moves: list[Move] = [Buy(card) for card in (*face_up, *hand.reserved) if card > 0 and not shortfall(hand, card)]
    moves += map(Take, _takes(state.bank, held=sum(hand.tokens)))
    if may_reserve(state):
        moves += map(Reserve, face_up)
        moves += (ReserveDeck(level) for level in LEVELS if state.decks[level - 1])
    return moves or [Pass()]


def completions(state: State, opening: Move) -> list[Move]:
    """The legal moves that finish one of the `openings`. For a purchase, the usual payment comes first."""
    hand = state.hands[state.mover]
    moves: list[Move]
    match opening:
        case Buy():
            moves = [Buy(opening.card, payment) for payment in _payments(hand, opening.card)]
        case Take():
            moves = [Take(opening.tokens, back) for back in _returns(plus(hand.tokens, opening.tokens))]
        case Reserve() | ReserveDeck():
            moves = [replace(opening, returned=back) for back in _returns(plus(hand.tokens, gold_for_reserving(state)))]
        case Pass():
            moves = [opening]
    if nobles := noble_choices(state, opening):
        return [replace(move, noble=noble) for move in moves for noble in nobles]
    return moves


def _takes(bank: Tokens, held: int) -> Iterator[Tokens]:
    stocked = [gem for gem in COLOURS if bank[gem]]
    full = full_take(bank)
    for size in range(full, 0, -1):
        if size == full or held + size >= TOKEN_LIMIT:
            yield from map(pile, combinations(stocked, size))
    yield from (pile((gem, gem)) for gem in stocked if bank[gem] >= PILE_FOR_TWO)


def _returns(tokens: Tokens) -> Iterator[Tokens]:
    excess = sum(tokens) - TOKEN_LIMIT
    return _parts(tokens, excess) if excess > 0 else iter([NO_TOKENS])


def _payments(hand: Hand, card: int) -> Iterator[Tokens | None]:
    yield None
    usual = usual_payment(hand, card)
    for spare in range(1, hand.tokens[GOLD] - usual[GOLD] + 1):
        for kept in _parts((*usual[:GOLD], 0), spare):
            yield (*minus(usual, kept)[:GOLD], usual[GOLD] + spare)


def _parts(tokens: Tokens, size: int) -> Iterator[Tokens]:
    """Every different way to pick `size` tokens from a pile."""
    if not size:
        yield (0,) * len(tokens)
    elif size <= sum(tokens):
        for first in range(min(size, tokens[0]), -1, -1):
            yield from ((first, *rest) for rest in _parts(tokens[1:], size - first))
