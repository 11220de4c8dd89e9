"""The 90 development cards and 10 nobles, under the numbers by which players name them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from .gems import BLACK, BLUE, GREEN, RED, WHITE, Tokens

LEVELS = (1, 2, 3)


class Card(NamedTuple):
    number: int
    level: int
    bonus: int  # the colour in which it lowers its owner's prices
    points: int
    cost: Tokens


class Noble(NamedTuple):
    number: int
    points: int
    demand: Tokens  # the bonuses that a player needs for this noble to come


_CARDS = (
    Card(1, 1, WHITE, 0, (0, 0, 0, 2, 1, 0)),
    Card(2, 1, WHITE, 0, (0, 1, 1, 1, 1, 0)),
    Card(3, 1, WHITE, 0, (0, 1, 2, 1, 1, 0)),
    Card(4, 1, WHITE, 0, (0, 2, 0, 0, 2, 0)),
    Card(5, 1, WHITE, 0, (0, 2, 2, 0, 1, 0)),
    Card(6, 1, WHITE, 0, (0, 3, 0, 0, 0, 0)),
    Card(7, 1, WHITE, 0, (3, 1, 0, 0, 1, 0)),
    Card(8, 1, WHITE, 1, (0, 0, 4, 0, 0, 0)),
    Card(9, 1, BLUE, 0, (0, 0, 0, 0, 3, 0)),
    Card(10, 1, BLUE, 0, (0, 0, 2, 0, 2, 0)),
    Card(11, 1, BLUE, 0, (0, 1, 3, 1, 0, 0)),
    Card(12, 1, BLUE, 0, (1, 0, 0, 0, 2, 0)),
    Card(13, 1, BLUE, 0, (1, 0, 1, 1, 1, 0)),
    Card(14, 1, BLUE, 0, (1, 0, 1, 2, 1, 0)),
    Card(15, 1, BLUE, 0, (1, 0, 2, 2, 0, 0)),
    Card(16, 1, BLUE, 1, (0, 0, 0, 4, 0, 0)),
    Card(17, 1, GREEN, 0, (0, 0, 0, 3, 0, 0)),
    Card(18, 1, GREEN, 0, (0, 1, 0, 2, 2, 0)),
    Card(19, 1, GREEN, 0, (0, 2, 0, 2, 0, 0)),
    Card(20, 1, GREEN, 0, (1, 1, 0, 1, 1, 0)),
    Card(21, 1, GREEN, 0, (1, 1, 0, 1, 2, 0)),
    Card(22, 1, GREEN, 0, (1, 3, 1, 0, 0, 0)),
    Card(23, 1, GREEN, 0, (2, 1, 0, 0, 0, 0)),
    Card(24, 1, GREEN, 1, (0, 0, 0, 0, 4, 0)),
    Card(25, 1, RED, 0, (0, 2, 1, 0, 0, 0)),
    Card(26, 1, RED, 0, (1, 0, 0, 1, 3, 0)),
    Card(27, 1, RED, 0, (1, 1, 1, 0, 1, 0)),
    Card(28, 1, RED, 0, (2, 0, 0, 2, 0, 0)),
    Card(29, 1, RED, 0, (2, 0, 1, 0, 2, 0)),
    Card(30, 1, RED, 0, (2, 1, 1, 0, 1, 0)),
    Card(31, 1, RED, 0, (3, 0, 0, 0, 0, 0)),
    Card(32, 1, RED, 1, (4, 0, 0, 0, 0, 0)),
    Card(33, 1, BLACK, 0, (0, 0, 1, 3, 1, 0)),
    Card(34, 1, BLACK, 0, (0, 0, 2, 1, 0, 0)),
    Card(35, 1, BLACK, 0, (0, 0, 3, 0, 0, 0)),
    Card(36, 1, BLACK, 0, (1, 1, 1, 1, 0, 0)),
    Card(37, 1, BLACK, 0, (1, 2, 1, 1, 0, 0)),
    Card(38, 1, BLACK, 0, (2, 0, 2, 0, 0, 0)),
    Card(39, 1, BLACK, 0, (2, 2, 0, 1, 0, 0)),
    Card(40, 1, BLACK, 1, (0, 4, 0, 0, 0, 0)),
    Card(41, 2, WHITE, 1, (0, 0, 3, 2, 2, 0)),
    Card(42, 2, WHITE, 1, (2, 3, 0, 3, 0, 0)),
    Card(43, 2, WHITE, 2, (0, 0, 0, 5, 0, 0)),
    Card(44, 2, WHITE, 2, (0, 0, 0, 5, 3, 0)),
    Card(45, 2, WHITE, 2, (0, 0, 1, 4, 2, 0)),
    Card(46, 2, WHITE, 3, (6, 0, 0, 0, 0, 0)),
    Card(47, 2, BLUE, 1, (0, 2, 2, 3, 0, 0)),
    Card(48, 2, BLUE, 1, (0, 2, 3, 0, 3, 0)),
    Card(49, 2, BLUE, 2, (0, 5, 0, 0, 0, 0)),
    Card(50, 2, BLUE, 2, (2, 0, 0, 1, 4, 0)),
    Card(51, 2, BLUE, 2, (5, 3, 0, 0, 0, 0)),
    Card(52, 2, BLUE, 3, (0, 6, 0, 0, 0, 0)),
    Card(53, 2, GREEN, 1, (2, 3, 0, 0, 2, 0)),
    Card(54, 2, GREEN, 1, (3, 0, 2, 3, 0, 0)),
    Card(55, 2, GREEN, 2, (0, 0, 5, 0, 0, 0)),
    Card(56, 2, GREEN, 2, (0, 5, 3, 0, 0, 0)),
    Card(57, 2, GREEN, 2, (4, 2, 0, 0, 1, 0)),
    Card(58, 2, GREEN, 3, (0, 0, 6, 0, 0, 0)),
    Card(59, 2, RED, 1, (0, 3, 0, 2, 3, 0)),
    Card(60, 2, RED, 1, (2, 0, 0, 2, 3, 0)),
    Card(61, 2, RED, 2, (0, 0, 0, 0, 5, 0)),
    Card(62, 2, RED, 2, (1, 4, 2, 0, 0, 0)),
    Card(63, 2, RED, 2, (3, 0, 0, 0, 5, 0)),
    Card(64, 2, RED, 3, (0, 0, 0, 6, 0, 0)),
    Card(65, 2, BLACK, 1, (3, 0, 3, 0, 2, 0)),
    Card(66, 2, BLACK, 1, (3, 2, 2, 0, 0, 0)),
    Card(67, 2, BLACK, 2, (0, 0, 5, 3, 0, 0)),
    Card(68, 2, BLACK, 2, (0, 1, 4, 2, 0, 0)),
    Card(69, 2, BLACK, 2, (5, 0, 0, 0, 0, 0)),
    Card(70, 2, BLACK, 3, (0, 0, 0, 0, 6, 0)),
    Card(71, 3, WHITE, 3, (0, 3, 3, 5, 3, 0)),
    Card(72, 3, WHITE, 4, (0, 0, 0, 0, 7, 0)),
    Card(73, 3, WHITE, 4, (3, 0, 0, 3, 6, 0)),
    Card(74, 3, WHITE, 5, (3, 0, 0, 0, 7, 0)),
    Card(75, 3, BLUE, 3, (3, 0, 3, 3, 5, 0)),
    Card(76, 3, BLUE, 4, (6, 3, 0, 0, 3, 0)),
    Card(77, 3, BLUE, 4, (7, 0, 0, 0, 0, 0)),
    Card(78, 3, BLUE, 5, (7, 3, 0, 0, 0, 0)),
    Card(79, 3, GREEN, 3, (5, 3, 0, 3, 3, 0)),
    Card(80, 3, GREEN, 4, (0, 7, 0, 0, 0, 0)),
    Card(81, 3, GREEN, 4, (3, 6, 3, 0, 0, 0)),
    Card(82, 3, GREEN, 5, (0, 7, 3, 0, 0, 0)),
    Card(83, 3, RED, 3, (3, 5, 3, 0, 3, 0)),
    Card(84, 3, RED, 4, (0, 0, 7, 0, 0, 0)),
    Card(85, 3, RED, 4, (0, 3, 6, 3, 0, 0)),
    Card(86, 3, RED, 5, (0, 0, 7, 3, 0, 0)),
    Card(87, 3, BLACK, 3, (3, 3, 5, 3, 0, 0)),
    Card(88, 3, BLACK, 4, (0, 0, 0, 7, 0, 0)),
    Card(89, 3, BLACK, 4, (0, 0, 3, 6, 3, 0)),
    Card(90, 3, BLACK, 5, (0, 0, 0, 7, 3, 0)),
)
_NOBLES = (
    Noble(1, 3, (0, 0, 0, 4, 4, 0)),
    Noble(2, 3, (0, 0, 3, 3, 3, 0)),
    Noble(3, 3, (0, 0, 4, 4, 0, 0)),
    Noble(4, 3, (0, 3, 3, 3, 0, 0)),
    Noble(5, 3, (0, 4, 4, 0, 0, 0)),
    Noble(6, 3, (3, 0, 0, 3, 3, 0)),
    Noble(7, 3, (3, 3, 0, 0, 3, 0)),
    Noble(8, 3, (3, 3, 3, 0, 0, 0)),
    Noble(9, 3, (4, 0, 0, 0, 4, 0)),
    Noble(10, 3, (4, 4, 0, 0, 0, 0)),
)

CARDS: Mapping[int, Card] = MappingProxyType({card.number: card for card in _CARDS})
NOBLES: Mapping[int, Noble] = MappingProxyType({noble.number: noble for noble in _NOBLES})
DECKS = tuple(tuple(card.number for card in _CARDS if card.level == level) for level in LEVELS)
