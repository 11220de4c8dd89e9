"""An exact solver for endings: wins that a seat can force, whatever its rivals do and whatever cards turn up."""

from .search import TooHard
from .solver import DEFAULT_BUDGET, MAX_TURNS, ForcedWin, best_defence, forced_win, winning_move, wins_within

__all__ = [
    "DEFAULT_BUDGET", "MAX_TURNS", "ForcedWin", "TooHard", "best_defence", "forced_win", "winning_move", "wins_within",
]  # fmt: skip
