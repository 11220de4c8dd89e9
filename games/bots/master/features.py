"""The network's inputs: the numbers of the facts that are true of a board. Changing any needs new weights."""

from games.engine import GOLD

from . import board as b
from . import feature_numbers as f
from . import module_features as modules
from .compiling import Integers, helper
from .feature_numbers import add_feature
from .rules import progress

_MAX_RESERVES = 8  # of one seat; training saw no more, so further ones are not described


@helper
def list_features(board: Integers, found: Integers) -> int:
    """Write the features of a running game into `found`, and return how many there are. Some may repeat."""
    players, mover = board[b.PLAYERS], board[b.MOVER]
    found[0] = f.TURN_ORDER + ((players - 2) * b.MAX_SEATS + mover) * 2 + board[b.LAST_ROUND]
    found[1] = f.RESERVE_LIMIT + min(board[b.RESERVE_LIMIT], 6) - 1
    found[2] = f.GOLD_LIMIT + board[b.GOLD_LIMIT] - 1
    found[3] = f.OTHER_RULES + board[b.NOBLES_COME_TOGETHER] * 2 + board[b.TIES_ARE_SHARED]
    count = 4
    for gem in range(6):
        count = add_feature(found, count, f.BANK + gem * 8 + board[b.BANK + gem])
    for order in range(players):
        seat = (mover + order) % players
        hand = b.hand_of(seat)
        count = _hand_features(board, hand, order, found, count)
        count, noble_colours = _noble_features(board, hand, order, found, count)
        if board[b.MODULE] == b.WITH_CITIES:
            count, prospects = (
                modules.city_features(board, hand, order, found, count),
                modules.city_prospects(board, hand),
            )
        elif board[b.MODULE] == b.WITH_POSTS:
            count = modules.post_features(board, hand, order, found, count)
            prospects = modules.post_prospects(board, hand, noble_colours)
        else:
            prospects = modules.base_prospects(board, hand, noble_colours)
        card, reserves = b.next_in_reach(board, seat, 0), 0
        while card:
            reserved = int(board[b.PLACES + card] != b.ON_TABLE)
            reserves += reserved
            if not reserved or reserves <= _MAX_RESERVES:
                count = _card_features(board, hand, order, card, reserved, noble_colours, prospects, found, count)
            card = b.next_in_reach(board, seat, card)
    return count


@helper
def _hand_features(board: Integers, hand: int, order: int, found: Integers, count: int) -> int:
    reserves = board[hand + b.RESERVES]
    count = add_feature(found, count, f.POINTS + order * 22 + min(progress(board, hand), 21))
    count = add_feature(found, count, f.CARD_TOTAL + order * 21 + min(b.total(board, hand + b.BONUSES, 5), 20))
    count = add_feature(found, count, f.TOKEN_TOTAL + order * 11 + b.total(board, hand + b.TOKENS, 6))
    count = add_feature(
        found, count, f.RESERVES + (order * 7 + min(reserves, 6)) * 2 + (reserves >= board[b.RESERVE_LIMIT])
    )
    for level in range(3):
        if board[hand + b.HIDDEN + level]:
            count = add_feature(found, count, f.HIDDEN + (order * 3 + level) * 2 + (board[hand + b.HIDDEN + level] > 1))
    for gem in range(6):
        tokens = board[hand + b.TOKENS + gem]
        count = add_feature(found, count, f.TOKENS + (order * 6 + gem) * 8 + tokens)
        if gem != GOLD:
            bonuses = board[hand + b.BONUSES + gem]
            count = add_feature(found, count, f.BONUSES + (order * 5 + gem) * 8 + min(bonuses, 7))
            count = add_feature(found, count, f.SPENDABLE + (order * 5 + gem) * 9 + min(bonuses + tokens, 8))
    return count


@helper
def _noble_features(board: Integers, hand: int, order: int, found: Integers, count: int) -> tuple[int, int]:
    """Return the new count, and a bit for each colour in which one more card brings a noble."""
    noble_colours = 0
    for noble in range(1, b.NOBLE_COUNT + 1):
        if not board[b.NOBLES_LEFT] >> noble & 1:
            continue
        if not order:
            count = add_feature(found, count, f.NOBLE + noble - 1)
        lack = b.cards_lacking(board, hand, noble)
        count = add_feature(found, count, f.NOBLE_DISTANCE + order * 10 + lack)
        for gem in range(GOLD):
            if lack <= 5 and b.cost_in(b.NOBLE_FACTS[noble], gem) > board[hand + b.BONUSES + gem]:
                count = add_feature(found, count, f.NOBLE_WANTS + (order * 5 + lack - 1) * 5 + gem)
                noble_colours |= (lack == 1) << gem
    return count, noble_colours


@helper
def _card_features(
    board: Integers,
    hand: int,
    order: int,
    card: int,
    reserved: int,
    noble_colours: int,
    prospects: int,
    found: Integers,
    count: int,
) -> int:
    facts = b.CARD_FACTS[card]
    points, bonus = b.points_of(facts), b.bonus_of(facts)
    price, lack, pairs, repeats, blocked = 0, 0, 0, 0, 0
    for gem in range(GOLD):
        missing = b.lack_in(board, hand, facts, gem)
        price += max(0, b.cost_in(facts, gem) - board[hand + b.BONUSES + gem])
        lack, pairs, repeats = lack + missing, pairs + missing // 2, repeats + max(0, missing - 1)
        blocked += max(0, missing - board[b.BANK + gem])
    gold = b.paid_by_gold(board, hand, pairs)
    short = max(0, lack - gold)
    turns = min(4, max((short + 2) // 3, repeats + 1 - gold) + (blocked > gold)) if short else 0

    if reserved or not order:
        count = add_feature(found, count, f.PLACE + reserved * (1 + order) * b.CARD_COUNT + card - 1)
    count = add_feature(found, count, f.SHORTFALL + ((order * 2 + reserved) * 6 + points) * 8 + min(short, 7))
    if turns < 4:
        count = add_feature(found, count, f.TURNS_AWAY + ((order * 4 + turns) * 5 + bonus) * 2 + (points > 0))
    if noble_colours >> bonus & 1:
        count = add_feature(found, count, f.BRINGS_NOBLE + order * 5 + turns)
    if board[b.MODULE]:
        helped = modules.objectives_helped(prospects, bonus)
        count = modules.card_module_features(board, order, points, turns, helped, found, count)
    past_goal = points - modules.points_needed(prospects, bonus)
    if past_goal >= 0:
        count = add_feature(found, count, f.REACHES_GOAL + ((order * 2 + reserved) * 5 + turns) * 3 + min(past_goal, 2))
    if not order and turns < 3:
        count = add_feature(found, count, f.CARD_NEAR + turns * b.CARD_COUNT + card - 1)
    if order < f.CLOSE_SEATS:
        count = add_feature(found, count, f.PRICE + (order * 6 + points) * 12 + min(price, 11))
        row = (order * 3 + min((points + 1) // 2, 2)) * 4 + min(short, 4) - 1
        for gem in range(GOLD):
            missing = b.lack_in(board, hand, facts, gem)
            if missing and 0 < short <= 3 + min(points, 2):
                count = add_feature(found, count, f.COLOUR_LACKING + (row * 5 + gem) * 3 + min(missing, 3) - 1)
    return count
