"""The rules of Trading Posts on a board. A hand's POSTS has bit N set once it holds post N."""

import numpy as np

from games.engine import GOLD, POSTS
from games.engine.modules.posts import points_of

from . import board as b
from .compiling import Integers, helper

POST_COUNT = len(POSTS)
_NOBLES_SHIFT = 15
_FACTS = np.array([0, *(b.packed(post.bonuses) | post.nobles << _NOBLES_SHIFT for post in POSTS.values())])
_POINTS = np.array([points_of(tuple(post for post in POSTS if held >> post & 1)) for held in range(2 << POST_COUNT)])


@helper
def cards_to_post(board: Integers, hand: int, post: int, bonus: int) -> int:
    """Return how many cards a hand lacks for a post, after one more of the colour `bonus`, if that is a colour."""
    lack, facts = 0, _FACTS[post]
    for gem in range(GOLD):
        lack += max(0, b.cost_in(facts, gem) - board[hand + b.BONUSES + gem] - (gem == bonus))
    return lack


@helper
def posts_with(board: Integers, hand: int, bonus: int, more_nobles: int) -> int:
    """Return the posts that a hand would hold with one more card and these further nobles."""
    held: int = board[hand + b.POSTS]
    for post in range(1, POST_COUNT + 1):
        has_nobles = board[hand + b.NOBLES_HELD] + more_nobles >= _FACTS[post] >> _NOBLES_SHIFT
        if not held >> post & 1 and has_nobles and not cards_to_post(board, hand, post, bonus):
            held |= 1 << post
    return held


@helper
def points_gained(board: Integers, hand: int, held: int) -> int:
    """Return the points that a hand gains when its posts become `held`."""
    gained: int = _POINTS[held] - _POINTS[board[hand + b.POSTS]]
    return gained


@helper
def open_posts(board: Integers, hand: int) -> None:
    held = posts_with(board, hand, GOLD, 0)
    board[hand + b.POINTS] += points_gained(board, hand, held)
    board[hand + b.POSTS] = held
