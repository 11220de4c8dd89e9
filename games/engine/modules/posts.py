"""Trading Posts: each player opens the five posts by meeting their demands, and keeps their powers and points."""

from collections.abc import Mapping
from types import MappingProxyType

from ..hand import Hand
from .base import Module, Powers
from .demand import Demand

PURCHASE_POST, PAIR_POST, GOLD_POST, POINTS_POST, POINT_A_POST = range(1, 6)
POSTS: Mapping[int, Demand] = MappingProxyType(
    {
        PURCHASE_POST: Demand((1, 0, 0, 3, 0, 0)),
        PAIR_POST: Demand((2, 0, 0, 0, 0, 0)),
        GOLD_POST: Demand((0, 3, 0, 0, 1, 0)),
        POINTS_POST: Demand((0, 0, 5, 0, 0, 0), nobles=1),
        POINT_A_POST: Demand((0, 0, 0, 0, 3, 0)),
    }
)
POST_POINTS = 5  # of POINTS_POST


class TradingPosts(Module):
    """A player holds exactly the posts that their hand meets, because a hand grows only in its own turn."""

    name = "posts"
    power_sources = MappingProxyType(
        {"token_after_purchase": PURCHASE_POST, "token_with_pair": PAIR_POST, "gold_worth": GOLD_POST}
    )

    def powers(self, hand: Hand) -> Powers:
        return Powers(
            token_after_purchase=POSTS[PURCHASE_POST].is_met_by(hand),
            token_with_pair=POSTS[PAIR_POST].is_met_by(hand),
            gold_worth=2 if POSTS[GOLD_POST].is_met_by(hand) else 1,
        )

    def end_turn(self, before: Hand, after: Hand) -> Hand:
        if after.bonuses == before.bonuses and after.nobles == before.nobles:
            return after
        return after._replace(points=after.points + points_of(self.met(after)) - points_of(self.met(before)))

    @property
    def objectives(self) -> Mapping[int, Demand]:
        return POSTS


def points_of(posts: tuple[int, ...]) -> int:
    """Return the points that these posts give together."""
    return POST_POINTS * (POINTS_POST in posts) + len(posts) * (POINT_A_POST in posts)
