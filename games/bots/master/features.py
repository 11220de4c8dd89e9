"""The network's inputs: the numbers of the facts that are true of a board. Changing any needs new weights.

Seats are counted from the mover, whose `order` is 0. Each table below is a range of numbers with the given shape.
"""

from games.engine import GOLD
from games.engine.state import WINNING_POINTS

from . import board as b
from .compiling import Integers, helper
from .numbering import Numbering

MAX_FEATURES = 720  # of one board
_MAX_RESERVES = 8  # of one seat; training saw no more, so further ones are not described
_SEATS, _CLOSE_SEATS = b.MAX_SEATS, 2  # the mover and the next seat are described in more detail

_numbers = Numbering()
_TURN_ORDER = _numbers.table(3, _SEATS, 2)  # players, the mover's seat, last round
_RESERVE_LIMIT = _numbers.table(6)
_GOLD_LIMIT = _numbers.table(5)
_OTHER_RULES = _numbers.table(2, 2)  # nobles come together, ties are shared
_BANK = _numbers.table(6, 8)  # gem, tokens
_NOBLE = _numbers.table(b.NOBLE_COUNT)
_PLACE = _numbers.table(1 + _SEATS, b.CARD_COUNT)  # the table or an order, card
_POINTS = _numbers.table(_SEATS, 22)
_CARD_TOTAL = _numbers.table(_SEATS, 21)
_TOKEN_TOTAL = _numbers.table(_SEATS, 11)
_RESERVES = _numbers.table(_SEATS, 7, 2)  # order, how many, at the limit
_HIDDEN = _numbers.table(_SEATS, 3, 2)  # order, level, more than one
_TOKENS = _numbers.table(_SEATS, 6, 8)  # order, gem, tokens
_BONUSES = _numbers.table(_SEATS, 5, 8)
_SPENDABLE = _numbers.table(_SEATS, 5, 9)  # order, colour, tokens and bonuses together
_NOBLE_DISTANCE = _numbers.table(_SEATS, 10)  # order, cards lacking
_NOBLE_WANTS = _numbers.table(_SEATS, 5, 5)  # order, cards lacking, a colour that lacks
_SHORTFALL = _numbers.table(_SEATS, 2, 6, 8)  # order, reserved, points, tokens lacking
_TURNS_AWAY = _numbers.table(_SEATS, 4, 5, 2)  # order, turns of taking, bonus, has points
_BRINGS_NOBLE = _numbers.table(_SEATS, 5)  # order, turns of taking
_REACHES_GOAL = _numbers.table(_SEATS, 2, 5, 3)  # order, reserved, turns of taking, points past the goal
_PRICE = _numbers.table(_CLOSE_SEATS, 6, 12)  # order, points, price after bonuses
_COLOUR_LACKING = _numbers.table(_CLOSE_SEATS, 3, 4, 5, 3)  # order, class of points, shortfall, colour, how many
_CARD_NEAR = _numbers.table(3, b.CARD_COUNT)  # the mover's turns of taking, card
FEATURE_COUNT = _numbers.count


@helper
def list_features(board: Integers, found: Integers) -> int:
    """Write the features of a running game into `found`, and return how many there are. Some may repeat."""
    players, mover = board[b.PLAYERS], board[b.MOVER]
    found[0] = _TURN_ORDER + ((players - 2) * _SEATS + mover) * 2 + board[b.LAST_ROUND]
    found[1] = _RESERVE_LIMIT + min(board[b.RESERVE_LIMIT], 6) - 1
    found[2] = _GOLD_LIMIT + board[b.GOLD_LIMIT] - 1
    found[3] = _OTHER_RULES + board[b.NOBLES_COME_TOGETHER] * 2 + board[b.TIES_ARE_SHARED]
    count = 4
    for gem in range(6):
        count = _add(found, count, _BANK + gem * 8 + board[b.BANK + gem])
    for order in range(players):
        seat = (mover + order) % players
        count = _hand_features(board, b.hand_of(seat), order, found, count)
        count, noble_colours = _noble_features(board, b.hand_of(seat), order, found, count)
        card, reserves = b.next_in_reach(board, seat, 0), 0
        while card:
            reserved = int(board[b.PLACES + card] != b.ON_TABLE)
            reserves += reserved
            if not reserved or reserves <= _MAX_RESERVES:
                count = _card_features(board, b.hand_of(seat), order, card, reserved, noble_colours, found, count)
            card = b.next_in_reach(board, seat, card)
    return count


@helper
def _hand_features(board: Integers, hand: int, order: int, found: Integers, count: int) -> int:
    reserves = board[hand + b.RESERVES]
    count = _add(found, count, _POINTS + order * 22 + min(board[hand + b.POINTS], 21))
    count = _add(found, count, _CARD_TOTAL + order * 21 + min(b.total(board, hand + b.BONUSES, 5), 20))
    count = _add(found, count, _TOKEN_TOTAL + order * 11 + b.total(board, hand + b.TOKENS, 6))
    count = _add(found, count, _RESERVES + (order * 7 + min(reserves, 6)) * 2 + (reserves >= board[b.RESERVE_LIMIT]))
    for level in range(3):
        if board[hand + b.HIDDEN + level]:
            count = _add(found, count, _HIDDEN + (order * 3 + level) * 2 + (board[hand + b.HIDDEN + level] > 1))
    for gem in range(6):
        tokens = board[hand + b.TOKENS + gem]
        count = _add(found, count, _TOKENS + (order * 6 + gem) * 8 + tokens)
        if gem != GOLD:
            bonuses = board[hand + b.BONUSES + gem]
            count = _add(found, count, _BONUSES + (order * 5 + gem) * 8 + min(bonuses, 7))
            count = _add(found, count, _SPENDABLE + (order * 5 + gem) * 9 + min(bonuses + tokens, 8))
    return count


@helper
def _noble_features(board: Integers, hand: int, order: int, found: Integers, count: int) -> tuple[int, int]:
    """Return the new count, and a bit for each colour in which one more card brings a noble."""
    noble_colours = 0
    for noble in range(1, b.NOBLE_COUNT + 1):
        if not board[b.NOBLES_LEFT] >> noble & 1:
            continue
        if not order:
            count = _add(found, count, _NOBLE + noble - 1)
        lack = b.cards_lacking(board, hand, noble)
        count = _add(found, count, _NOBLE_DISTANCE + order * 10 + lack)
        for gem in range(GOLD):
            if lack <= 5 and b.cost_in(b.NOBLE_FACTS[noble], gem) > board[hand + b.BONUSES + gem]:
                count = _add(found, count, _NOBLE_WANTS + (order * 5 + lack - 1) * 5 + gem)
                noble_colours |= (lack == 1) << gem
    return count, noble_colours


@helper
def _card_features(
    board: Integers, hand: int, order: int, card: int, reserved: int, noble_colours: int, found: Integers, count: int
) -> int:
    facts, gold = b.CARD_FACTS[card], board[hand + b.TOKENS + GOLD]
    points, bonus = b.points_of(facts), b.bonus_of(facts)
    price, lack, repeats, blocked = 0, 0, 0, 0
    for gem in range(GOLD):
        missing = b.lack_in(board, hand, facts, gem)
        price += max(0, b.cost_in(facts, gem) - board[hand + b.BONUSES + gem])
        lack, repeats = lack + missing, repeats + max(0, missing - 1)
        blocked += max(0, missing - board[b.BANK + gem])
    short = max(0, lack - gold)
    turns = min(4, max((short + 2) // 3, repeats + 1 - gold) + (blocked > gold)) if short else 0

    if reserved or not order:
        count = _add(found, count, _PLACE + reserved * (1 + order) * b.CARD_COUNT + card - 1)
    count = _add(found, count, _SHORTFALL + ((order * 2 + reserved) * 6 + points) * 8 + min(short, 7))
    if turns < 4:
        count = _add(found, count, _TURNS_AWAY + ((order * 4 + turns) * 5 + bonus) * 2 + (points > 0))
    if noble_colours >> bonus & 1:
        count = _add(found, count, _BRINGS_NOBLE + order * 5 + turns)
    past_goal = board[hand + b.POINTS] + points + 3 * (noble_colours >> bonus & 1) - WINNING_POINTS
    if past_goal >= 0:
        count = _add(found, count, _REACHES_GOAL + ((order * 2 + reserved) * 5 + turns) * 3 + min(past_goal, 2))
    if not order and turns < 3:
        count = _add(found, count, _CARD_NEAR + turns * b.CARD_COUNT + card - 1)
    if order < _CLOSE_SEATS:
        count = _add(found, count, _PRICE + (order * 6 + points) * 12 + min(price, 11))
        row = (order * 3 + min((points + 1) // 2, 2)) * 4 + min(short, 4) - 1
        for gem in range(GOLD):
            missing = b.lack_in(board, hand, facts, gem)
            if missing and 0 < short <= 3 + min(points, 2):
                count = _add(found, count, _COLOUR_LACKING + (row * 5 + gem) * 3 + min(missing, 3) - 1)
    return count


@helper
def _add(found: Integers, count: int, feature: int) -> int:
    found[min(count, MAX_FEATURES - 1)] = feature
    return min(count + 1, MAX_FEATURES)
