"""Asks the master about a position of a finished game, and remembers its answers."""

import hashlib
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from django.core.cache import cache

from games.bots import practice
from games.bots.analysis import VERSION
from games.bots.practice import RatedMove, Trial, Verdict
from games.core.thinking_time import think
from games.engine import Move, View, play
from games.models import Player

Result = TypeVar("Result")

ANALYSIS_SIMULATIONS = 30_000
TRIAL_SIMULATIONS = 18_000
_CACHE_SECONDS = 24 * 3600


def known_ratings(view: View, also: Sequence[Move]) -> list[RatedMove] | None:
    """Return what `rate_moves` would, if that needs no search."""
    return cast(list[RatedMove] | None, cache.get(_key(practice.rate_moves, view, tuple(also), ANALYSIS_SIMULATIONS)))


def rate_moves(view: View, also: Sequence[Move], player: Player | None) -> list[RatedMove]:
    """Return the master's opinion of each action, and of the moves in `also`, best first. Raises Busy."""
    return _search(player, practice.rate_moves, view, tuple(also), ANALYSIS_SIMULATIONS)


def try_move(view: View, tried: Move, played: Move, better: Move, player: Player | None) -> Trial:
    """Judge a move that is tried in place of the mistake `played`. Raises Busy."""
    reached = play(view, tried)  # two takes can differ, and leave the same tokens
    if reached == play(view, better):
        return Trial(Verdict.BETTER)
    if reached == play(view, played):
        return Trial(Verdict.PLAYED)
    return _search(player, practice.try_move, view, tried, played, better, TRIAL_SIMULATIONS)


def _search(player: Player | None, function: Callable[..., Result], *args: object) -> Result:
    key = _key(function, *args)
    if (result := cache.get(key)) is None:
        result = think(function, *args, player=player)
        cache.set(key, result, _CACHE_SECONDS)
    return cast(Result, result)


def _key(function: Callable[..., object], *args: object) -> str:
    return hashlib.sha256(repr((VERSION, function.__name__, args)).encode()).hexdigest()
