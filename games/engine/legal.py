"""Lists the legal moves. Every function gives the same answer for the mover's view as for the full state."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from .cards import CARDS, LEVELS
from .gems import COLOURS, GOLD, NO_TOKENS, Tokens, minus, pile, plus
from .moves import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .prices import shortfall, usual_payment
from .rules import full_take, gold_for_reserving, may_reserve, noble_choices
from .state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT, Hand, State


def legal_moves(state: State) -> list[Move]:
    """Return every legal move, once each and in canonical form."""
    return [move for base_move in base_moves(state) for move in completions(state, base_move)]


def base_moves(state: State) -> list[Move]:
    """Return the mover's possible moves before any returned tokens, payment or noble is chosen."""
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


def completions(state: State, base_move: Move) -> list[Move]:
    """Return the legal moves that complete one of the `base_moves`. For a purchase, the usual payment comes first."""
    hand = state.hands[state.mover]
    moves: list[Move]
    match base_move:
        case Buy():
            moves = [Buy(base_move.card, payment) for payment in _payments(hand, base_move.card)]
        case Take():
            moves = [Take(base_move.tokens, returned) for returned in _returns(plus(hand.tokens, base_move.tokens))]
        case Reserve() | ReserveDeck():
            moves = [
                replace(base_move, returned=returned)
                for returned in _returns(plus(hand.tokens, gold_for_reserving(state)))
            ]
        case Pass():
            moves = [base_move]
    if nobles := noble_choices(state, base_move):
        return [replace(move, noble=noble) for move in moves for noble in nobles]
    return moves


def _takes(bank: Tokens, held: int) -> Iterator[Tokens]:
    """Yield each set of tokens that a player who holds `held` tokens may take."""
    stocked = [gem for gem in COLOURS if bank[gem]]
    full = full_take(bank)
    for size in range(full, 0, -1):
        if size == full or held + size >= TOKEN_LIMIT:
            yield from map(pile, combinations(stocked, size))
    yield from (pile((gem, gem)) for gem in stocked if bank[gem] >= MIN_PILE_TO_TAKE_TWO)


def _returns(tokens: Tokens) -> Iterator[Tokens]:
    """Yield each set of tokens that can be given back to get down to the token limit."""
    excess = sum(tokens) - TOKEN_LIMIT
    return _selections(tokens, excess) if excess > 0 else iter([NO_TOKENS])


def _payments(hand: Hand, card: int) -> Iterator[Tokens | None]:
    """Yield None for the usual payment, then each payment that spends more gold in place of coloured tokens."""
    yield None
    usual = usual_payment(hand, card)
    for extra_gold in range(1, hand.tokens[GOLD] - usual[GOLD] + 1):
        for saved in _selections((*usual[:GOLD], 0), extra_gold):
            yield (*minus(usual, saved)[:GOLD], usual[GOLD] + extra_gold)


def _selections(tokens: Tokens, size: int) -> Iterator[Tokens]:
    """Yield every distinct way to pick `size` tokens from a pile."""
    if not size:
        yield (0,) * len(tokens)
    elif size <= sum(tokens):
        for first in range(min(size, tokens[0]), -1, -1):
            yield from ((first, *rest) for rest in _selections(tokens[1:], size - first))
