"""What a city or a trading post asks of a player."""

from operator import le
from typing import NamedTuple

from ..gems import COLOURS, NO_TOKENS, Tokens, excess_over
from ..hand import Hand


class Demand(NamedTuple):
    """Holds the least that a hand must have. What a hand still lacks has the same shape."""

    bonuses: Tokens = NO_TOKENS
    other: int = 0  # bonuses in one colour that `bonuses` does not name
    points: int = 0
    nobles: int = 0

    def is_met_by(self, hand: Hand) -> bool:
        return (
            hand.points >= self.points
            and len(hand.nobles) >= self.nobles
            and all(map(le, self.bonuses, hand.bonuses))
            and (not self.other or hand.bonuses[self.other_colours(hand)[0]] >= self.other)
        )

    def lack(self, hand: Hand) -> "Demand":
        """Return the part that the hand has yet to gain."""
        return Demand(
            excess_over(self.bonuses, hand.bonuses),
            max(0, self.other - hand.bonuses[self.other_colours(hand)[0]]) if self.other else 0,
            max(0, self.points - hand.points),
            max(0, self.nobles - len(hand.nobles)),
        )

    def other_colours(self, hand: Hand) -> list[int]:
        """Return the colours in which the hand is nearest to `other`."""
        unnamed = [gem for gem in COLOURS if not self.bonuses[gem]]
        most = max((hand.bonuses[gem] for gem in unnamed), default=0)
        return [gem for gem in unnamed if hand.bonuses[gem] == most]

    @property
    def cards(self) -> int:
        return sum(self.bonuses) + self.other
