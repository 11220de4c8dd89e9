"""The places where a module can change the game. The plain `Module` changes nothing, and so is the base game."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar, NamedTuple

from ..hand import Hand
from ..refusals import BadSetup
from .demand import Demand

WINNING_POINTS = 15


class Powers(NamedTuple):
    """Says how a player's turn differs from the base game's."""

    token_after_purchase: bool = False
    token_with_pair: bool = False
    gold_worth: int = 1  # how many tokens of one colour a gold pays for


NO_POWERS = Powers()


class Module:
    """Holds what a module adds to the deal, a turn, the ending and the view.

    A module stores nothing in a `State`, whose shape is public. It works from the hands and from what was dealt.
    """

    name: ClassVar[str] = ""  # as records spell it

    def __init__(self, laid_out: tuple[int, ...] = ()) -> None:
        self.laid_out = laid_out

    # The deal

    has_nobles: ClassVar[bool] = True

    def draw_cities(self, chance: Random) -> tuple[int, ...]:
        return ()

    def lay_out(self, cities: tuple[int, ...]) -> tuple[int, ...] | None:
        """Check a deal's cities, and return the numbers of the module's own pieces on the table. Raises BadSetup."""
        if cities:
            raise BadSetup('the deal has cities, which need rules such as "house+cities"')
        return None

    # A turn

    power_sources: ClassVar[Mapping[str, int]] = {}  # by field of `Powers`: the objective that gives it

    def powers(self, hand: Hand) -> Powers:
        """Return the powers of a player who begins a turn with this hand."""
        return NO_POWERS

    def end_turn(self, before: Hand, after: Hand) -> Hand:
        """Return the mover's hand with what the module gives at the end of a turn, after any noble."""
        return after

    # The ending

    ending: ClassVar[str] = "points"  # the `Ending` of a game in which somebody reached the goal
    goal_points: ClassVar[int | None] = WINNING_POINTS  # None if points alone end nothing

    def reached_goal(self, hand: Hand) -> bool:
        """Tell whether this hand makes the round the last. Such a hand ranks above every other."""
        return hand.points >= WINNING_POINTS

    # The view

    @property
    def objectives(self) -> Mapping[int, Demand]:
        """What lies on the table for everyone to work toward, by number: the cities, or the posts."""
        return {}

    def met(self, hand: Hand) -> tuple[int, ...]:
        """Return the objectives that the hand meets. None is ever lost, since no card, noble or point is."""
        return tuple([number for number, demand in self.objectives.items() if demand.is_met_by(hand)])

    def newly_met(self, before: Hand, after: Hand) -> tuple[int, ...]:
        return tuple([number for number in self.met(after) if not self.objectives[number].is_met_by(before)])
