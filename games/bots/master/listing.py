"""Lists the moves that the search considers. A property test holds them to the engine.

It leaves out moves that are seldom best: unusual payments, giving back gold, and swapping more than one token.
"""

from games.engine import GOLD
from games.engine.state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT

from . import board as b
from .compiling import Integers, helper
from .move_codes import BUY, PASS, RESERVE, RESERVE_DECK, TAKE, change_in, move_code, one_token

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
            count = _add(board, hand, _purchase(board, hand, card), 0, moves, count)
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
            count = _add(board, hand, move_code(TAKE, 0) + 2 * one_token(gem), 2 - room, moves, count)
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
def _purchase(board: Integers, hand: int, card: int) -> int:
    move, facts = move_code(BUY, card), b.CARD_FACTS[card]
    for gem in range(GOLD):
        price = max(0, b.cost_in(facts, gem) - board[hand + b.BONUSES + gem])
        gold = b.lack_in(board, hand, facts, gem)
        move -= (price - gold) * one_token(gem) + gold * one_token(GOLD)
    return move


@helper
def _add(board: Integers, hand: int, move: int, excess: int, moves: Integers, count: int) -> int:
    """Add a move. If it is one token over the limit, add it once for each other colour that could go back."""
    for gem in range(GOLD if excess > 0 else 1):
        if count < MAX_MOVES and (excess <= 0 or (board[hand + b.TOKENS + gem] and not change_in(move, gem))):
            moves[count] = move - one_token(gem) if excess > 0 else move
            count += 1
    return count
