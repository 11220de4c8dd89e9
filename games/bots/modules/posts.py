"""Trading Posts, for the bots: how near each post is, and the points that the next card would bring through them."""

from collections.abc import Sequence
from functools import lru_cache

from games.engine import Hand, Tokens
from games.engine.gems import COLOURS
from games.engine.modules import POSTS, Demand
from games.engine.modules.posts import POINT_A_POST, points_of
from games.engine.state import WINNING_POINTS

from ..features import COMPLETES_A_NOBLE, NOBLE_DEMANDS, STAGES
from .base import NOBLE_POINTS, ModuleModel, Prospects

_OPENS_A_POST = NOBLE_DEMANDS[3]  # the demand for a card that opens a post, and gains no points by it
_GAINS_POINTS = NOBLE_DEMANDS[2]  # and for one that gains fewer than a noble's


class PostsModel(ModuleModel):
    def features(self, hand: Hand) -> Sequence[str]:
        lacks, stage = _lacks(hand.bonuses, hand.nobles), STAGES[min(hand.points, WINNING_POINTS)]
        names = []
        for post, lack in lacks.items():
            name = f"post {post}{' without a noble' if lack.nobles else ''}:"
            names += [f"{name} within {bound}" for bound in range(lack.cards, POSTS[post].cards)]
            names.append(f"{name} lack {lack.cards} stage {stage // 2}")
        names.append(f"posts: {len(_held(lacks))} held, their points lack {lacks[POINT_A_POST].cards}")
        return names

    def prospects(self, hand: Hand, noble_demands: Sequence[int]) -> Prospects:
        demands, points_needed = map(list, super().prospects(hand, noble_demands))
        lacks = _lacks(hand.bonuses, hand.nobles)
        held = _held(lacks)
        for gem in COLOURS:
            nobles = noble_demands[gem] == COMPLETES_A_NOBLE
            posts = [
                post
                for post, lack in lacks.items()
                if lack.cards == min(lack.bonuses[gem], 1) and lack.nobles <= nobles
            ]
            if len(posts) > len(held):
                gain = points_of(tuple(posts)) - points_of(held)
                demand = COMPLETES_A_NOBLE if gain >= NOBLE_POINTS else _GAINS_POINTS if gain else _OPENS_A_POST
                demands[gem] = max(demands[gem], demand)
                points_needed[gem] -= gain
        return Prospects(demands, points_needed)


@lru_cache(maxsize=4096)
def _lacks(bonuses: Tokens, nobles: tuple[int, ...]) -> dict[int, Demand]:
    hand = Hand(bonuses=bonuses, nobles=nobles)
    return {post: demand.lack(hand) for post, demand in POSTS.items()}


def _held(lacks: dict[int, Demand]) -> tuple[int, ...]:
    return tuple([post for post, lack in lacks.items() if lack == Demand()])
