"""Plays a move on a board, turns up cards, and scores the end. A property test holds all this to the engine."""

from games.engine.state import ROUND_LIMIT, WINNING_POINTS

from . import board as b
from . import cities, posts
from .compiling import Floats, Integers, helper
from .move_codes import BUY, PASS, RESERVE, RESERVE_DECK, card_of, change_in, kind_of, noble_of

# An outlook has each seat's chance of winning and then, from LEADS on, its final lead over the best rival.
LEADS = b.MAX_SEATS
OUTLOOK_SIZE = 2 * b.MAX_SEATS
_MAX_DRAWS = 60  # the different draws that are tried where several cards turn up at once


@helper
def make_move(board: Integers, move: int) -> None:
    """Play a legal move. A card that it draws stays face down until `turn_up`."""
    seat, kind, card = board[b.MOVER], kind_of(move), card_of(move)
    hand = b.hand_of(seat)
    for gem in range(6):
        board[hand + b.TOKENS + gem] += change_in(move, gem)
        board[b.BANK + gem] -= change_in(move, gem)
    if kind == RESERVE_DECK:
        board[b.DECK_SIZES + card] -= 1
        board[hand + b.HIDDEN + card] += 1
        board[hand + b.RESERVES] += 1
    elif kind == BUY or kind == RESERVE:  # noqa: SIM109
        level = b.level_of(card)
        if board[b.PLACES + card] != b.ON_TABLE:
            board[hand + b.RESERVES] -= 1
        elif board[b.DECK_SIZES + level]:
            board[b.DECK_SIZES + level] -= 1
            board[b.FACE_DOWN + level] += 1
        if kind == BUY:
            board[b.PLACES + card] = b.BOUGHT
            board[hand + b.BONUSES + b.bonus_of(b.CARD_FACTS[card])] += 1
            board[hand + b.POINTS] += b.points_of(b.CARD_FACTS[card])
        else:
            board[b.PLACES + card] = b.RESERVED + seat
            board[hand + b.RESERVES] += 1
    _welcome_nobles(board, hand, noble_of(move))
    if board[b.MODULE] == b.WITH_POSTS:
        posts.open_posts(board, hand)
    board[b.PASSES] = board[b.PASSES] + 1 if kind == PASS else 0
    if progress(board, hand) >= WINNING_POINTS:
        board[b.LAST_ROUND] = 1
    round_ends = seat == board[b.PLAYERS] - 1
    if board[b.PASSES] >= board[b.PLAYERS] or (round_ends and (board[b.LAST_ROUND] or board[b.ROUND] == ROUND_LIMIT)):
        board[b.OVER], board[b.MOVER] = 1, 0
    elif round_ends:
        board[b.MOVER], board[b.ROUND] = 0, board[b.ROUND] + 1
    else:
        board[b.MOVER] = seat + 1


@helper
def progress(board: Integers, hand: int) -> int:
    """Return how far a hand has come, in points. It reaches WINNING_POINTS just when the hand reaches the goal."""
    points: int = board[hand + b.POINTS]
    return cities.progress(board, hand) if board[b.MODULE] == b.WITH_CITIES else points


@helper
def _welcome_nobles(board: Integers, hand: int, chosen: int) -> None:
    """Give the mover the nobles that are due. If only one may come, it is `chosen`, or else a rival's nearest."""
    coming, nearest = 0, 99
    for noble in range(1, b.NOBLE_COUNT + 1):
        if not board[b.NOBLES_LEFT] >> noble & 1 or b.cards_lacking(board, hand, noble):
            continue
        if board[b.NOBLES_COME_TOGETHER]:
            coming |= 1 << noble
            continue
        for rival in range(board[b.PLAYERS]):
            distance = -1 if noble == chosen else b.cards_lacking(board, b.hand_of(rival), noble)
            if rival != board[b.MOVER] and distance < nearest:
                coming, nearest = 1 << noble, distance
    board[b.NOBLES_LEFT] -= coming
    for noble in range(1, b.NOBLE_COUNT + 1):
        if coming >> noble & 1:
            board[hand + b.POINTS] += b.points_of(b.NOBLE_FACTS[noble])
            board[hand + b.NOBLES_HELD] += 1


@helper
def turn_up(board: Integers, seed: int, draw: int) -> int:
    """Guess the cards that are face down on the table or in the mover's hand. Return how many draws there are.

    For one seed, draws 0, 1, 2 and so on run through the unseen cards without repeating one.
    """
    draws, hand = 1, b.hand_of(board[b.MOVER])
    for index in range(6):
        level = index % 3
        counter = (b.FACE_DOWN if index < 3 else hand + b.HIDDEN) + level
        while board[counter]:
            board[counter] -= 1
            seed = next_seed(seed)
            unseen = 0
            for card in range(b.FIRST_CARDS[level], b.FIRST_CARDS[level + 1]):
                unseen += board[b.PLACES + card] == b.UNSEEN
            draws = min(_MAX_DRAWS, draws * unseen)
            skip = (seed + draw * _stride(unseen)) % unseen
            for card in range(b.FIRST_CARDS[level], b.FIRST_CARDS[level + 1]):
                skip -= board[b.PLACES + card] == b.UNSEEN
                if skip < 0:
                    board[b.PLACES + card] = b.ON_TABLE if index < 3 else b.RESERVED + board[b.MOVER]
                    break
    return draws


@helper
def next_seed(seed: int) -> int:
    """Return a well-mixed 31-bit number for a number below 2**32."""
    seed = ((seed ^ seed >> 16) + 1) * 0x45D9F3B & 0xFFFFFFFF
    seed = (seed ^ seed >> 16) * 0x45D9F3B & 0xFFFFFFFF
    return (seed ^ seed >> 16) & 0x7FFFFFFF


@helper
def _stride(count: int) -> int:
    """Return a step that is coprime with `count`. It is near the golden section, so that a few draws are varied."""
    for stride in range(count * 38 // 100 + 1, count):
        divisor, rest = count, stride
        while rest:
            divisor, rest = rest, divisor % rest
        if divisor == 1:
            return stride
    return 1


@helper
def score_ending(board: Integers, outlook: Floats) -> None:
    """Write the outlook of a finished game. Winners share 1, and a lead of 15 points or more is 1."""
    best, winners = -100, 0
    for seat in range(board[b.PLAYERS]):
        standing = _standing(board, seat)
        winners = 1 if standing > best else winners + (standing == best)
        best = max(best, standing)
    for seat in range(b.MAX_SEATS):
        outlook[seat], outlook[LEADS + seat] = 0, 0
    for seat in range(board[b.PLAYERS]):
        lead = WINNING_POINTS
        for rival in range(board[b.PLAYERS]):
            if rival != seat:
                lead = min(lead, progress(board, b.hand_of(seat)) - progress(board, b.hand_of(rival)))
        outlook[seat] = (_standing(board, seat) == best) / winners
        outlook[LEADS + seat] = max(lead, -WINNING_POINTS) / WINNING_POINTS


@helper
def _standing(board: Integers, seat: int) -> int:
    hand = b.hand_of(seat)
    points: int = board[hand + b.POINTS] + 100 * (progress(board, hand) >= WINNING_POINTS)
    return 100 * points - (0 if board[b.TIES_ARE_SHARED] else b.total(board, hand + b.BONUSES, 5))
