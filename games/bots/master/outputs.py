"""The meaning of the network's outputs: an outlook, and scores for the traits of moves. Changing any needs new weights.

A move has four traits, and the sum of their scores is the logit of its prior.
"""

import math

from games.engine import GOLD

from . import board as b
from .compiling import Floats, Integers, helper
from .move_codes import BUY, RESERVE, RESERVE_DECK, card_of, change_in, kind_of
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
    points, colours, first, back, paid = b.points_of(facts), 0, -1, -1, 0
    for gem in range(GOLD - 1, -1, -1):
        if change_in(move, gem) > 0:
            colours, first = colours | 1 << gem, gem
        elif change_in(move, gem) < 0:
            back, paid = gem, paid - change_in(move, gem)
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
    take = _TAKE_TWO + first if first >= 0 and change_in(move, first) == 2 else _TAKE + colours
    if back < 0 or first < 0:
        return take, _NO_TRAIT, _NO_TRAIT, _NO_TRAIT
    return take, _GIVE_BACK + back * 3, _SWAP + first * 5 + back, _NO_TRAIT
