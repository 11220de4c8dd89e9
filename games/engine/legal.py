"""Lists the legal moves. Every function gives the same answer for the mover's view as for the full state."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from .cards import CARDS, LEVELS
from .gems import COLOURS, GOLD, NO_TOKENS, Tokens, minus, pile, plus
from .hand import Hand
from .modules import module_of
from .moves import Buy, Move, Pass, Reserve, ReserveDeck, Take
from .prices import gold_needed, gold_worth, price, shortfall, usual_payment
from .rules import gold_for_reserving, may_reserve, noble_choices
from .ruleset import RuleSet
from .state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT, State
from .taking import full_take


def legal_moves(state: State) -> list[Move]:
    """Return every legal move, once each and in canonical form."""
    return [move for base_move in base_moves(state) for move in completions(state, base_move)]


def base_moves(state: State) -> list[Move]:
    """Return the mover's possible moves before any payment, token after a purchase, return or noble is chosen."""
    if state.over:
        return []
    hand = state.hands[state.mover]
    face_up = [card for card in state.table if card in CARDS]
    for_sale = [card for card in (*face_up, *hand.reserved) if card > 0]
    moves: list[Move] = [Buy(card) for card in for_sale if not shortfall(hand, card, state.rules)]
    moves += map(Take, _takes(state.bank, sum(hand.tokens), module_of(state.rules).powers(hand).token_with_pair))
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
            moves = [
                Buy(base_move.card, payment, None, taken, returned)
                for payment in _payments(hand, base_move.card, state.rules)
                for taken, returned in _tokens_after_buying(state, base_move.card, payment)
            ]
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


def _takes(bank: Tokens, held: int, token_with_pair: bool) -> Iterator[Tokens]:
    """Yield each set of tokens that a player who holds `held` tokens may take."""
    stocked = [gem for gem in COLOURS if bank[gem]]
    full = full_take(bank)
    for size in range(full, 0, -1):
        if size == full or held + size >= TOKEN_LIMIT:
            yield from map(pile, combinations(stocked, size))
    for gem in stocked:
        if bank[gem] >= MIN_PILE_TO_TAKE_TWO:
            thirds = [third for third in stocked if third != gem] if token_with_pair else []
            yield from (pile((gem, gem, third)) for third in thirds)
            if not thirds or held + 2 >= TOKEN_LIMIT:
                yield pile((gem, gem))


def _tokens_after_buying(state: State, card: int, payment: Tokens | None) -> list[tuple[Tokens, Tokens]]:
    """Return each choice of what to take and give back after paying for a card."""
    hand = state.hands[state.mover]
    if not module_of(state.rules).powers(hand).token_after_purchase:
        return [(NO_TOKENS, NO_TOKENS)]
    paid = payment or usual_payment(hand, card, state.rules)
    left, bank = minus(hand.tokens, paid), plus(state.bank, paid)
    takes = [pile([gem]) for gem in COLOURS if bank[gem]]
    if not takes or sum(left) >= TOKEN_LIMIT:
        takes.insert(0, NO_TOKENS)
    return [(taken, returned) for taken in takes for returned in _returns(plus(left, taken))]


def _returns(tokens: Tokens) -> Iterator[Tokens]:
    """Yield each set of tokens that can be given back to get down to the token limit."""
    excess = sum(tokens) - TOKEN_LIMIT
    return _selections(tokens, excess) if excess > 0 else iter([NO_TOKENS])


def _payments(hand: Hand, card: int, rules: RuleSet) -> Iterator[Tokens | None]:
    """Yield None for the usual payment, then each payment that leaves more to gold, or spends more of it."""
    yield None
    held = hand.tokens[GOLD]
    if not held:
        return
    usual, owed, worth = usual_payment(hand, card, rules), price(hand, card), gold_worth(hand, rules)
    missing = sum(owed) - sum(usual[:GOLD])
    for count in range(held * worth - missing + 1):
        for saved in _selections(usual[:GOLD], count):
            coloured = minus(usual[:GOLD], saved)
            for gold in range(gold_needed(minus(owed[:GOLD], coloured), worth), min(held, missing + count) + 1):
                if (*coloured, gold) != usual:
                    yield (*coloured, gold)


def _selections(tokens: Tokens, size: int) -> Iterator[Tokens]:
    """Yield every distinct way to pick `size` tokens from a pile."""
    if not size:
        yield (0,) * len(tokens)
    elif size <= sum(tokens):
        for first in range(min(size, tokens[0]), -1, -1):
            yield from ((first, *rest) for rest in _selections(tokens[1:], size - first))
