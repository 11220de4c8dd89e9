"""A view as one array of small integers, which compiled code can copy and change quickly.

Seats that have left are dropped and the rest renumbered. Levels count from 0.
"""

import numpy as np

from games.engine import CARDS, NOBLES, Tokens, View
from games.engine.cards import DECKS
from games.engine.modules import module_of
from games.engine.modules.cities import CITIES_DEALT
from games.engine.modules.posts import GOLD_POST
from games.engine.state import GOLD_IN_BANK

from .compiling import Integers, helper

MAX_SEATS = 4
CARD_COUNT, NOBLE_COUNT = len(CARDS), len(NOBLES)

# Where each fact is in the array.
PLAYERS, MOVER, ROUND, PASSES, LAST_ROUND, OVER = range(6)
RESERVE_LIMIT, GOLD_LIMIT, NOBLES_COME_TOGETHER, TIES_ARE_SHARED = range(6, 10)
NOBLES_LEFT = 10  # bit N is set while noble N is on the table
BANK = 11  # by gem
DECK_SIZES = BANK + 6  # by level
FACE_DOWN = DECK_SIZES + 3  # by level: places on the table whose new card has yet to turn up
MODULE = FACE_DOWN + 3  # an index of MODULES
CITIES = MODULE + 1  # their numbers
_SEATS = CITIES + CITIES_DEALT
# Where each fact is within a seat. HIDDEN counts, by level, the reserves that the viewer cannot see.
TOKENS, BONUSES, POINTS, RESERVES, HIDDEN, NOBLES_HELD, POSTS, _SEAT_SIZE = 0, 6, 11, 12, 13, 16, 17, 18
PLACES = _SEATS + MAX_SEATS * _SEAT_SIZE  # by card number: one of the places below
BOARD_SIZE = PLACES + CARD_COUNT + 1

MODULES = (None, "cities", "posts")
WITH_CITIES, WITH_POSTS = 1, 2
UNSEEN, BOUGHT, ON_TABLE, RESERVED = range(4)  # a reserved card's place is RESERVED plus its holder's seat

FIRST_CARDS = (*(deck[0] for deck in DECKS), CARD_COUNT + 1)  # of each level, and one past the last


def packed(tokens: Tokens) -> int:
    return sum(count << 3 * gem for gem, count in enumerate(tokens))


# One number holds all the facts of a card, because a GPU pays for each lookup.
CARD_FACTS = np.array([0, *(packed(card.cost) | card.bonus << 15 | card.points << 18 for card in CARDS.values())])
NOBLE_FACTS = np.array([0, *(packed(noble.demand) | noble.points << 18 for noble in NOBLES.values())])


@helper
def cost_in(facts: int, gem: int) -> int:
    """Return a card's cost, or a noble's demand, in one colour."""
    return facts >> 3 * gem & 7


@helper
def bonus_of(facts: int) -> int:
    return facts >> 15 & 7


@helper
def points_of(facts: int) -> int:
    return facts >> 18


@helper
def level_of(card: int) -> int:
    return (card >= FIRST_CARDS[1]) + (card >= FIRST_CARDS[2])


@helper
def hand_of(seat: int) -> int:
    """Return where a seat's facts begin."""
    return _SEATS + seat * _SEAT_SIZE


@helper
def total(board: Integers, start: int, count: int) -> int:
    result = 0
    for index in range(start, start + count):
        result += board[index]
    return result


@helper
def next_in_reach(board: Integers, seat: int, card: int) -> int:
    """Return the next card after `card` that is on the table or reserved by `seat`, or 0."""
    for later in range(card + 1, CARD_COUNT + 1):
        if board[PLACES + later] == ON_TABLE or board[PLACES + later] == RESERVED + seat:
            return later
    return 0


@helper
def lack_in(board: Integers, hand: int, facts: int, gem: int) -> int:
    """Return how many tokens of one colour a hand lacks for a card, not counting gold."""
    lack: int = cost_in(facts, gem) - board[hand + BONUSES + gem] - board[hand + TOKENS + gem]
    return max(0, lack)


@helper
def shortfall(board: Integers, hand: int, facts: int) -> int:
    """Return how many tokens a hand lacks for a card, after its gold."""
    lack, pairs = 0, 0
    for gem in range(5):
        missing = lack_in(board, hand, facts, gem)
        lack, pairs = lack + missing, pairs + missing // 2
    return max(0, lack - paid_by_gold(board, hand, pairs))


@helper
def paid_by_gold(board: Integers, hand: int, pairs: int) -> int:
    """Return how many tokens a hand's gold could pay for, in a lack with this many pairs of one colour."""
    gold: int = board[hand + TOKENS + 5]
    return gold + min(gold, pairs) if holds(board, hand, GOLD_POST) else gold


@helper
def holds(board: Integers, hand: int, post: int) -> bool:
    return bool(board[hand + POSTS] >> post & 1)


@helper
def cards_lacking(board: Integers, hand: int, noble: int) -> int:
    """Return how many more cards a hand needs for a noble."""
    lack, facts = 0, NOBLE_FACTS[noble]
    for gem in range(5):
        lack += max(0, cost_in(facts, gem) - board[hand + BONUSES + gem])
    return lack


def board_of(view: View) -> Integers:
    board, rules = np.zeros(BOARD_SIZE, np.int16), view.rules
    board[PLAYERS], board[ROUND], board[PASSES] = len(view.playing), view.round, view.passes
    board[MOVER] = 0 if view.over else view.playing.index(view.mover)
    board[LAST_ROUND], board[OVER] = any(map(module_of(rules).reached_goal, view.hands)), view.over
    board[MODULE] = MODULES.index(rules.module)
    if board[MODULE] == WITH_CITIES:
        board[CITIES : CITIES + CITIES_DEALT] = list(view.objectives)
    board[RESERVE_LIMIT], board[GOLD_LIMIT] = rules.reserve_limit or CARD_COUNT, rules.gold_limit or GOLD_IN_BANK
    board[NOBLES_COME_TOGETHER], board[TIES_ARE_SHARED] = rules.nobles_come_together, rules.ties_are_shared
    board[NOBLES_LEFT] = sum(1 << noble for noble in view.nobles)
    board[BANK : BANK + 6] = view.bank
    board[DECK_SIZES : DECK_SIZES + 3] = [len(deck) for deck in view.decks]
    _place(board, view.table, ON_TABLE, FACE_DOWN)
    for hand in view.hands:
        board[[PLACES + card for card in hand.cards]] = BOUGHT
    for seat, hand in enumerate(view.hands[number] for number in view.playing):
        at = hand_of(seat)
        board[at : at + HIDDEN] = (*hand.tokens, *hand.bonuses[:5], hand.points, len(hand.reserved))
        board[at + NOBLES_HELD] = len(hand.nobles)
        if board[MODULE] == WITH_POSTS:
            board[at + POSTS] = sum(1 << post for post in module_of(rules).met(hand))
        _place(board, hand.reserved, RESERVED + seat, at + HIDDEN)
    return board


def _place(board: Integers, cards: tuple[int, ...], place: int, hidden_counts: int) -> None:
    for card in cards:
        if card > 0:
            board[PLACES + card] = place
        elif card < 0:
            board[hidden_counts - card - 1] += 1
