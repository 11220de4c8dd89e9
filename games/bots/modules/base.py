"""The places where a module can change how a bot judges a seat. The plain `ModuleModel` is the base game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Hand
from games.engine.modules import Module
from games.engine.state import WINNING_POINTS

from ..features import COMPLETES_A_NOBLE
from ..packed_piles import Pile, unpack

NOBLE_POINTS = 3


class Prospects(NamedTuple):
    """Says what a seat's next card would bring it, by the card's colour."""

    demands: Sequence[int]  # how much the colour is needed, on the scale of `features.NOBLE_DEMANDS`
    points_needed: Sequence[int]  # the least points with which the card reaches the goal


class ModuleModel:
    """Describes a seat to the evaluation. The rules themselves come from the engine's `module`."""

    def __init__(self, module: Module) -> None:
        self.module = module

    def progress(self, hand: Hand) -> int:
        """Return how far a hand has come, as points of the base game: 15 or more exactly if it has reached the goal."""
        return hand.points

    def features(self, hand: Hand) -> Sequence[str]:
        """Name the module's own features. Their weights are in the module's JSON file, beside this one."""
        return ()

    def prospects(self, hand: Hand, noble_demands: Sequence[int]) -> Prospects:
        """Return what the hand's next card would bring, given how much the nobles on the table need each colour."""
        needed = WINNING_POINTS - hand.points
        return Prospects(
            noble_demands, [needed - NOBLE_POINTS * (demand == COMPLETES_A_NOBLE) for demand in noble_demands]
        )


def hand_with(bonuses: Pile, points: int = 0, nobles: int = 0) -> Hand:
    """Return a hand that has all that a module looks at. Only the number of its nobles is real."""
    return Hand(bonuses=tuple(unpack(bonuses)), nobles=(0,) * nobles, points=points)
