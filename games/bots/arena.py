"""Plays seeded matches between bots, and computes their scores with confidence intervals."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, mean, stdev
from typing import NamedTuple

from games.engine import Deal, Move, RuleSet, View, play, start, view, winners
from games.engine.modules import module_of

from .analysis import best_move
from .greedy import greedy_move
from .levels import LEVELS, choose

CONTESTANTS = ("greedy", *LEVELS)
MAX_SIMULATIONS = 200_000  # of "master:N"; a search holds about 1.5 KB for each
CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Match(NamedTuple):
    """Describes a match: the bot `challenger` takes one seat, and the bot `field` takes all the others."""

    challenger: str
    field: str
    rules: RuleSet
    players: int
    seed: int


class SideResult(NamedTuple):
    """Records how one side did in one game."""

    share: float  # of the win
    turns_to_win: int | None  # if it won by reaching the goal: 15 points, or a city
    seconds: list[float]  # for each move


class GameResult(NamedTuple):
    challenger: SideResult
    field: SideResult
    rounds: int


class Estimate(NamedTuple):
    """Holds a measured value and the bounds of its confidence interval."""

    value: float
    low: float
    high: float


def contestant(name: str) -> str:
    """Check a contestant's name, and return it in lower case. Raises ValueError.

    Beside the CONTESTANTS there is "master:N", the master's search with N simulations a move and no solver.
    """
    level, _, simulations = (name := name.lower()).partition(":")
    if name in CONTESTANTS:
        return name
    if level == "master" and re.fullmatch("[0-9]{1,6}", simulations) and 0 < int(simulations) <= MAX_SIMULATIONS:
        return name
    raise ValueError(f"choose {', '.join(CONTESTANTS)}, or master:N with N from 1 to {MAX_SIMULATIONS}")


def play_match(match: Match, games: int, timer: Callable[[], float]) -> Iterator[GameResult]:
    """Yield each game's result. Each deal is played once with the challenger in each seat, so that luck cancels out."""
    for number in range(games):
        deal_number, seat = divmod(number, match.players)
        rng = Random(f"{match.seed} {deal_number}")
        yield _play_game(match, Deal.shuffled(match.rules, match.players, rng), seat, rng.getrandbits(32), timer)


def score(showings: Sequence[SideResult]) -> Estimate:
    """Return a side's share of the wins, with its Wilson confidence interval."""
    games, share = len(showings), mean(showing.share for showing in showings)
    centre = (share + _Z**2 / (2 * games)) / (1 + _Z**2 / games)
    margin = _Z * sqrt(share * (1 - share) / games + (_Z / (2 * games)) ** 2) / (1 + _Z**2 / games)
    return Estimate(share, max(0.0, centre - margin), min(1.0, centre + margin))


def turns_to_win(showings: Sequence[SideResult]) -> Estimate | None:
    """Return the mean number of turns to the goal in the games won, or None if there are fewer than two."""
    turns = [showing.turns_to_win for showing in showings if showing.turns_to_win]
    if len(turns) < 2:
        return None
    margin = _Z * stdev(turns) / sqrt(len(turns))
    return Estimate(mean(turns), mean(turns) - margin, mean(turns) + margin)


def _play_game(match: Match, deal: Deal, challenger_seat: int, seed: int, timer: Callable[[], float]) -> GameResult:
    state = start(match.rules, match.players, deal)
    seconds: list[list[float]] = [[] for _ in state.hands]
    while not state.over:
        name = match.challenger if state.mover == challenger_seat else match.field
        mover_view, began = view(state, state.mover), timer()
        move = _choose_move(name, mover_view, seed)
        seconds[state.mover].append(timer() - began)
        state = play(state, move)

    def showing(seats: set[int]) -> SideResult:
        share = len(seats.intersection(winners(state))) / len(winners(state))
        # The round in which somebody reaches the goal is the last, so it is also the winner's count of turns.
        turns = state.round if share and any(map(module_of(state.rules).reached_goal, state.hands)) else None
        return SideResult(share, turns, [duration for seat in sorted(seats) for duration in seconds[seat]])

    return GameResult(showing({challenger_seat}), showing(set(range(match.players)) - {challenger_seat}), state.round)


def _choose_move(name: str, mover_view: View, seed: int) -> Move:
    if simulations := name.partition(":")[2]:
        return best_move(mover_view, int(simulations), seed)
    return greedy_move(mover_view) if name == "greedy" else choose(mover_view, name, seed)
