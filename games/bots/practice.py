"""The master's opinion for a player who practises: of every move in a position, or of one that they try.

The searches are for a thinking process only. What they return is small, so that it can be cached.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from games.engine import Buy, Move, Reserve, View
from games.engine.legal import base_moves, completions
from games.engine.suggestions import ranked_completions

from .analysis import Option, analyse
from .endings import MAX_TURNS, TooHard, wins_within
from .review.lines import known_cards
from .review.marks import FAULTS, mark_of

_SEED = 0
_SOLVER_BUDGET = 20_000
_MAX_LINE_TURNS = 6


class RatedMove(NamedTuple):
    move: Move
    chance: float  # the mover's, after it
    mark: str
    line: tuple[tuple[int, Move], ...]  # the likeliest turns after it, each with its seat


class Verdict(StrEnum):
    """How a move that is tried compares with a mistake, and with the better move that a review found."""

    BETTER = auto()  # it is that better move
    AS_GOOD = auto()
    PARTLY = auto()  # better than the mistake, but not as good
    PLAYED = auto()  # it is the mistake itself
    NO_BETTER = auto()
    WORSE = auto()


class Trial(NamedTuple):
    """Holds a verdict and, if it took a search, the mover's chance after each of the three moves."""

    verdict: Verdict
    chances: tuple[float, float, float] | None = None  # tried, played, better


def rate_moves(view: View, also: Sequence[Move], simulations: int) -> list[RatedMove]:
    """Rate each action with its best payment, returns and noble, and the moves in `also`. Best first."""
    ranked = [option.move for option in analyse(view, simulations // 5, _SEED).options]
    moves = list(dict.fromkeys([*(_best_completion(view, base, ranked) for base in base_moves(view)), *also]))
    rest = simulations - simulations // 5
    options = analyse(view, rest, _SEED, only=moves, at_least=max(1, rest // (2 * len(moves)))).options
    best = max(option.chance for option in options)
    return [
        RatedMove(option.move, option.chance, mark_of(round(best - option.chance, 3)), _sure_line(view, option))
        for option in sorted(options, key=lambda option: -option.chance)
    ]


def _best_completion(view: View, base: Move, ranked: Sequence[Move]) -> Move:
    legal = set(completions(view, base))
    return next((move for move in ranked if move in legal), None) or ranked_completions(view, base)[0]


def _sure_line(view: View, option: Option) -> tuple[tuple[int, Move], ...]:
    """Return the turns after the option's move, up to the first that names a card which the search only guessed."""
    known, line = known_cards(view), []
    for seat, move, _after in option.line[1 : 1 + _MAX_LINE_TURNS]:
        if isinstance(move, Buy | Reserve) and move.card not in known:
            break
        line.append((seat, move))
    return tuple(line)


def try_move(view: View, tried: Move, played: Move, better: Move, simulations: int) -> Trial:
    """Compare three different moves in one search, which gives each the same work."""
    moves = (tried, played, better)
    options = {
        each.move: each for each in analyse(view, simulations, _SEED, only=moves, at_least=simulations // 3).options
    }
    of_tried, of_better = (1.0 if _wins_by_force(view, move) else options[move].chance for move in (tried, better))
    chances = (of_tried, options[played].chance, of_better)
    return Trial(verdict_of(*chances), chances)


def _wins_by_force(view: View, move: Move) -> bool:
    """A review counts a proved win as certain, so this must too."""
    try:
        return wins_within(view, move, MAX_TURNS, budget=_SOLVER_BUDGET)
    except TooHard:
        return False


def verdict_of(tried: float, played: float, better: float) -> Verdict:
    """Judge by the three chances. A gap counts if a review would call it an inaccuracy or worse."""
    if mark_of(better - tried) not in FAULTS and tried > (played + better) / 2:
        return Verdict.AS_GOOD
    if mark_of(tried - played) in FAULTS:
        return Verdict.PARTLY if tried < better else Verdict.AS_GOOD
    return Verdict.WORSE if mark_of(played - tried) in FAULTS else Verdict.NO_BETTER
