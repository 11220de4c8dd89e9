"""The meaning of the network's outputs: an outlook, and scores for the traits of moves. Changing any needs new weights.

A move has four traits, and a fifth under a module. The sum of their scores is the logit of its prior.
"""

import math

from games.engine import GOLD

from . import board as b
from . import cities
from .compiling import Floats, Integers, helper
from .move_codes import BUY, RESERVE, RESERVE_DECK, TAKE, card_of, change_in, kind_of, taken_after_purchase
from .numbering import Numbering
from .rules import LEADS, OUTLOOK_SIZE

_numbers = Numbering()
_numbers.table(OUTLOOK_SIZE)  # counted from the mover, with logits in place of chances
_NO_TRAIT = _numbers.table(1)
_TAKE = _numbers.table(32)  # a bit for each colour
_TAKE_TWO = _numbers.table(5)
_SWAP = _numbers.table(5, 5)  # the first colour taken, the colour given back
_GIVE_BACK = _numbers.table(5, 3)  # colour; for a take, a reserve, or the reserve of a card that needs it
_BUY = _numbers.table(b.CARD_COUNT)
_BUY_POINTS = _numbers.table(6, 3)  # points, gold paid
_BUY_BONUS = _numbers.table(5)
_BUY_PRICE = _numbers.table(2, 8)  # reserved, tokens paid
_RESERVE = _numbers.table(b.CARD_COUNT)
_RESERVE_DECK = _numbers.table(3)
_RESERVE_FOR_SELF = _numbers.table(6, 7)  # points, the mover's shortfall
_RESERVE_FROM_RIVAL = _numbers.table(6, 4)  # points, the next seat's shortfall
_NO_MODULE_TRAIT = _numbers.table(1)  # the base game's weights end before this
_FOR_CITY = _numbers.table(2, 2, 3)  # reserve or buy, the card's colour helps the nearest city, class of points
_THIRD_TOKEN = _numbers.table(5)
_TOKEN_AFTER_PURCHASE = _numbers.table(5)
OUTPUT_COUNT = _numbers.count


@helper
def read_outlook(board: Integers, outputs: Floats, outlook: Floats) -> None:
    """Write the outlook, by seat, that the network's outputs give for a running game."""
    players, odds = board[b.PLAYERS], 0.0
    for order in range(players):
        odds += odds_of(outputs[order] - outputs[0])
    for seat in range(b.MAX_SEATS):
        outlook[seat], outlook[LEADS + seat] = 0, 0
    for order in range(players):
        seat = (board[b.MOVER] + order) % players
        outlook[seat] = odds_of(outputs[order] - outputs[0]) / odds
        outlook[LEADS + seat] = outputs[LEADS + order]


@helper
def odds_of(logit: float) -> float:
    return math.exp(max(-60.0, min(60.0, logit)))


@helper
def move_traits(board: Integers, move: int) -> tuple[int, int, int, int]:
    """Return the numbers of the four outputs that score a move."""
    kind, card, hand = kind_of(move), card_of(move), b.hand_of(board[b.MOVER])
    facts = b.CARD_FACTS[card]
    points, colours, first, pair, back, paid = b.points_of(facts), 0, -1, -1, -1, 0
    for gem in range(GOLD - 1, -1, -1):
        change = change_in(move, gem) - (gem == taken_after_purchase(move))
        if change > 0:
            colours, first, pair = colours | 1 << gem, gem, gem if change == 2 else pair
        elif change < 0:
            back, paid = gem, paid - change
    if kind == BUY:
        gold, reserved = -change_in(move, GOLD), int(board[b.PLACES + card] != b.ON_TABLE)
        price = _BUY_PRICE + reserved * 8 + min(paid + gold, 7)
        return _BUY + card - 1, _BUY_POINTS + points * 3 + min(gold, 2), _BUY_BONUS + b.bonus_of(facts), price
    if kind == RESERVE:
        rival = b.hand_of((board[b.MOVER] + 1) % board[b.PLAYERS])
        for_self = _RESERVE_FOR_SELF + points * 7 + min(b.shortfall(board, hand, facts), 6)
        from_rival = _RESERVE_FROM_RIVAL + points * 4 + min(b.shortfall(board, rival, facts), 3)
        if back < 0:
            return _RESERVE + card - 1, for_self, from_rival, _NO_TRAIT
        needed = b.cost_in(facts, back) >= board[hand + b.BONUSES + back] + board[hand + b.TOKENS + back]
        return _RESERVE + card - 1, for_self, from_rival, _GIVE_BACK + back * 3 + 1 + needed
    if kind == RESERVE_DECK:
        return _RESERVE_DECK + card, _NO_TRAIT if back < 0 else _GIVE_BACK + back * 3 + 1, _NO_TRAIT, _NO_TRAIT
    take = _TAKE_TWO + pair if pair >= 0 else _TAKE + colours
    if back < 0 or first < 0:
        return take, _NO_TRAIT, _NO_TRAIT, _NO_TRAIT
    return take, _GIVE_BACK + back * 3, _SWAP + first * 5 + back, _NO_TRAIT


@helper
def module_trait(board: Integers, move: int) -> int:
    """Return the number of the fifth output that scores a move under a module."""
    kind, hand = kind_of(move), b.hand_of(board[b.MOVER])
    if board[b.MODULE] == b.WITH_CITIES and (kind == BUY or kind == RESERVE):  # noqa: SIM109
        facts, city = b.CARD_FACTS[card_of(move)], cities.city_facts(board, cities.nearest_city(board, hand))
        helps = cities.wanted_colours(board, hand, city) >> b.bonus_of(facts) & 1
        return _FOR_CITY + ((kind == BUY) * 2 + helps) * 3 + min((b.points_of(facts) + 1) // 2, 2)
    if taken_after_purchase(move) >= 0:
        return _TOKEN_AFTER_PURCHASE + taken_after_purchase(move)
    has_pair, third = False, -1
    for gem in range(GOLD if kind == TAKE else 0):
        has_pair, third = has_pair or change_in(move, gem) == 2, gem if change_in(move, gem) == 1 else third
    return _THIRD_TOKEN + third if has_pair and third >= 0 else _NO_MODULE_TRAIT
