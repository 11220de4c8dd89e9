"""The immutable position of a game, the constants of the rules, and the starting position."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from .deal import Deal
from .gems import Tokens
from .hand import Hand
from .modules import Demand, module_of
from .modules.base import WINNING_POINTS as WINNING_POINTS
from .refusals import BadSetup
from .ruleset import RuleSet

PILE_SIZES = {2: 4, 3: 5, 4: 7}  # tokens of each colour in the bank, by number of players
GOLD_IN_BANK = 5
FACE_UP = 4  # cards of each level
TOKEN_LIMIT = 10
MIN_PILE_TO_TAKE_TWO = 4  # the tokens that a pile must hold for a player to take two of them
ROUND_LIMIT = 240
EMPTY = 0  # a place on the table whose deck has run out


class Ending(StrEnum):
    """Says how a game ended."""

    POINTS = auto()
    ALL_PASSED = auto()
    ROUND_LIMIT = auto()
    LAST_SEAT = auto()
    CLOSED = auto()
    CITY = auto()


class State(NamedTuple):
    """Holds a whole position, hidden cards included. Show players only a `view` of it."""

    rules: RuleSet
    bank: Tokens
    table: tuple[int, ...]  # twelve places, level 1 first
    decks: tuple[tuple[int, ...], ...]
    nobles: tuple[int, ...]
    hands: tuple[Hand, ...]
    mover: int = 0
    round: int = 1
    passes: int = 0  # in a row
    ending: Ending | None = None

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def last_round(self) -> bool:
        return not self.over and (self.round == ROUND_LIMIT or any(map(module_of(self.rules).reached_goal, self.hands)))

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(hand.points for hand in self.hands)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that have not left."""
        return tuple(seat for seat, hand in enumerate(self.hands) if not hand.out)

    @property
    def objectives(self) -> Mapping[int, Demand]:
        """The cities or the trading posts on the table, by number. A base game has none."""
        return module_of(self.rules).objectives

    def met(self, seat: int) -> tuple[int, ...]:
        """Return the cities that a seat meets, or the trading posts that it holds."""
        return module_of(self.rules).met(self.hands[seat])

    def row(self, level: int) -> tuple[int, ...]:
        """Return the four face-up places of one level."""
        return self.table[(level - 1) * FACE_UP : level * FACE_UP]


def start(rules: RuleSet, players: int, deal: Deal) -> State:
    """Return the position before the first move. Raises BadSetup."""
    if players not in PILE_SIZES:
        raise BadSetup(f"a game has 2 to 4 players, not {players}")
    if (laid_out := module_of(rules).lay_out(deal.cities)) != rules.laid_out:
        rules = replace(rules, laid_out=laid_out)
    if len(deal.nobles) != rules.nobles_for(players):
        raise BadSetup(f"these rules deal {rules.nobles_for(players)} nobles, and the deal has {len(deal.nobles)}")
    return State(
        rules=rules,
        bank=(PILE_SIZES[players],) * 5 + (GOLD_IN_BANK,),
        table=tuple(card for deck in deal.decks for card in deck[:FACE_UP]),
        decks=tuple(deck[FACE_UP:] for deck in deal.decks),
        nobles=deal.nobles,
        hands=(Hand(),) * players,
    )
