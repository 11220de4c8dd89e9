"""Lists the moves that the search considers. A property test holds them to the engine.

It leaves out moves that are seldom best: spending more gold than needed, giving back gold, swapping more than one
token, and swapping one for a post's extra token.
"""

from games.engine import GOLD
from games.engine.modules.posts import GOLD_POST, PAIR_POST, PURCHASE_POST
from games.engine.state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT

from . import board as b
from .compiling import Integers, helper
from .move_codes import BUY, PASS, RESERVE, RESERVE_DECK, TAKE, change_in, move_code, one_token, token_after_purchase

MAX_MOVES = 128  # only a hand with dozens of reserves has more, and then some of its further reserves are left out


@helper
def list_moves(board: Integers, moves: Integers) -> int:
    """Write the mover's moves into `moves`, and return how many there are: at least one."""
    seat = board[b.MOVER]
    hand = b.hand_of(seat)
    room = TOKEN_LIMIT - b.total(board, hand + b.TOKENS, 6)
    count = _list_takes(board, hand, room, moves)
    card = b.next_in_reach(board, seat, 0)
    while card:
        if not b.shortfall(board, hand, b.CARD_FACTS[card]):
            count = _list_purchases(board, hand, card, room, moves, count)
        card = b.next_in_reach(board, seat, card)
    if board[hand + b.RESERVES] < board[b.RESERVE_LIMIT]:
        count = _list_reserves(board, hand, room, moves, count)
    if not count:
        moves[0] = move_code(PASS, 0)
    return max(1, count)


@helper
def _list_takes(board: Integers, hand: int, room: int, moves: Integers) -> int:
    stocked, colours, count = 0, 0, 0
    for gem in range(GOLD):
        if board[b.BANK + gem]:
            stocked, colours = stocked | 1 << gem, colours + 1
    full = min(3, colours)
    for chosen in range(1, 32):
        size, move = 0, move_code(TAKE, 0)
        for gem in range(GOLD):
            size, move = size + (chosen >> gem & 1), move + (chosen >> gem & 1) * one_token(gem)
        if not chosen & ~stocked and min(full, room) <= size <= min(full, room + 1):
            count = _add(board, hand, move, size - room, moves, count)
    for gem in range(GOLD):
        if room and board[b.BANK + gem] >= MIN_PILE_TO_TAKE_TWO:
            pair = move_code(TAKE, 0) + 2 * one_token(gem)
            thirds = stocked & ~(1 << gem) if room > 2 and b.holds(board, hand, PAIR_POST) else 0
            for third in range(GOLD if thirds else 0):
                if thirds >> third & 1:
                    count = _add(board, hand, pair + one_token(third), 0, moves, count)
            if not thirds:
                count = _add(board, hand, pair, 2 - room, moves, count)
    if colours and not room:  # a token may be taken and given straight back, which keeps a good hand
        moves[count] = move_code(TAKE, 0)
        count += 1
    return count


@helper
def _list_reserves(board: Integers, hand: int, room: int, moves: Integers, count: int) -> int:
    gold = 1 if board[b.BANK + GOLD] and board[hand + b.TOKENS + GOLD] < board[b.GOLD_LIMIT] else 0
    card = b.next_in_reach(board, b.MAX_SEATS, 0)  # no seat has this number, so only the table
    while card:
        count = _add(board, hand, move_code(RESERVE, card) + gold * one_token(GOLD), gold - room, moves, count)
        card = b.next_in_reach(board, b.MAX_SEATS, card)
    for level in range(3):
        if board[b.DECK_SIZES + level]:
            move = move_code(RESERVE_DECK, level) + gold * one_token(GOLD)
            count = _add(board, hand, move, gold - room, moves, count)
    return count


@helper
def _list_purchases(board: Integers, hand: int, card: int, room: int, moves: Integers, count: int) -> int:
    move, before = _purchase(board, hand, card), count
    if b.holds(board, hand, PURCHASE_POST) and (room or move != move_code(BUY, card)):
        for gem in range(GOLD):
            if board[b.BANK + gem] or change_in(move, gem):
                count = _add(board, hand, move + token_after_purchase(gem), 0, moves, count)
    return count if count > before else _add(board, hand, move, 0, moves, count)


@helper
def _purchase(board: Integers, hand: int, card: int) -> int:
    """Return the purchase with the least gold and, of those, the fewest coloured tokens."""
    move, facts, is_doubled = move_code(BUY, card), b.CARD_FACTS[card], int(b.holds(board, hand, GOLD_POST))
    for gem in range(GOLD):
        price = max(0, b.cost_in(facts, gem) - board[hand + b.BONUSES + gem])
        gold = b.lack_in(board, hand, facts, gem) + is_doubled >> is_doubled
        move -= max(0, price - (gold << is_doubled)) * one_token(gem) + gold * one_token(GOLD)
    return move


@helper
def _add(board: Integers, hand: int, move: int, excess: int, moves: Integers, count: int) -> int:
    """Add a move. If it is one token over the limit, add it once for each other colour that could go back."""
    for gem in range(GOLD if excess > 0 else 1):
        if count < MAX_MOVES and (excess <= 0 or (board[hand + b.TOKENS + gem] and not change_in(move, gem))):
            moves[count] = move - one_token(gem) if excess > 0 else move
            count += 1
    return count
