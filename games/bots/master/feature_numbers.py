"""The numbers of the network's inputs. Changing any needs new weights; a new module adds its own at the end.

Seats are counted from the mover, whose `order` is 0. Each table is a range of numbers with the given shape.
"""

from . import board as b
from .cities import CITY_COUNT
from .compiling import Integers, helper
from .numbering import Numbering
from .posts import POST_COUNT

MAX_FEATURES = 840  # of one board
_SEATS, CLOSE_SEATS = b.MAX_SEATS, 2  # the mover and the next seat are described in more detail

_numbers = Numbering()
TURN_ORDER = _numbers.table(3, _SEATS, 2)  # players, the mover's seat, last round
RESERVE_LIMIT = _numbers.table(6)
GOLD_LIMIT = _numbers.table(5)
OTHER_RULES = _numbers.table(2, 2)  # nobles come together, ties are shared
BANK = _numbers.table(6, 8)  # gem, tokens
NOBLE = _numbers.table(b.NOBLE_COUNT)
PLACE = _numbers.table(1 + _SEATS, b.CARD_COUNT)  # the table or an order, card
POINTS = _numbers.table(_SEATS, 22)
CARD_TOTAL = _numbers.table(_SEATS, 21)
TOKEN_TOTAL = _numbers.table(_SEATS, 11)
RESERVES = _numbers.table(_SEATS, 7, 2)  # order, how many, at the limit
HIDDEN = _numbers.table(_SEATS, 3, 2)  # order, level, more than one
TOKENS = _numbers.table(_SEATS, 6, 8)  # order, gem, tokens
BONUSES = _numbers.table(_SEATS, 5, 8)
SPENDABLE = _numbers.table(_SEATS, 5, 9)  # order, colour, tokens and bonuses together
NOBLE_DISTANCE = _numbers.table(_SEATS, 10)  # order, cards lacking
NOBLE_WANTS = _numbers.table(_SEATS, 5, 5)  # order, cards lacking, a colour that lacks
SHORTFALL = _numbers.table(_SEATS, 2, 6, 8)  # order, reserved, points, tokens lacking
TURNS_AWAY = _numbers.table(_SEATS, 4, 5, 2)  # order, turns of taking, bonus, has points
BRINGS_NOBLE = _numbers.table(_SEATS, 5)  # order, turns of taking
REACHES_GOAL = _numbers.table(_SEATS, 2, 5, 3)  # order, reserved, turns of taking, points past the goal
PRICE = _numbers.table(CLOSE_SEATS, 6, 12)  # order, points, price after bonuses
COLOUR_LACKING = _numbers.table(CLOSE_SEATS, 3, 4, 5, 3)  # order, class of points, shortfall, colour, how many
CARD_NEAR = _numbers.table(3, b.CARD_COUNT)  # the mover's turns of taking, card

CITY = _numbers.table(CITY_COUNT)
POINTS_AHEAD = _numbers.table(_SEATS, 11)  # order, lead over the mover; with cities, POINTS is the hand's progress
CITY_CARDS = _numbers.table(_SEATS, 2, 13)  # order, the nearest city, cards lacking
CITY_POINTS = _numbers.table(_SEATS, 2, 18)  # order, the nearest city, points lacking
CITY_NEAR = _numbers.table(_SEATS, 5, 5)  # order, cards lacking, class of points lacking
CITY_WANTS = _numbers.table(_SEATS, 2, 5, 4)  # order, the nearest city, colour, cards lacking (0: as its other colour)
HELPS_CITY = _numbers.table(_SEATS, 3, 5, 3)  # order, which city a card helps, turns of taking, class of points

POST_DISTANCE = _numbers.table(_SEATS, POST_COUNT, 6)  # order, post, cards lacking (0: held)
POST_AT_STAGE = _numbers.table(_SEATS, POST_COUNT, 2, 4)  # order, post, one card away, class of the hand's points
HAS_NOBLE = _numbers.table(_SEATS, 6)  # order, green cards
OPENS_POST = _numbers.table(_SEATS, POST_COUNT, 5)  # order, the post that a card opens, turns of taking
FEATURE_COUNT = _numbers.count


@helper
def add_feature(found: Integers, count: int, feature: int) -> int:
    found[min(count, MAX_FEATURES - 1)] = feature
    return min(count + 1, MAX_FEATURES)
