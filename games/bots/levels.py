"""The three bots. All go by the same evaluation, and differ in how well they use it."""

from math import log
from random import Random

from games.engine import Cause, Illegal, Move, View

from .evaluation import tuned
from .greedy import greedy_move
from .options import options
from .search import Search

LEVELS = ("easy", "medium", "hard")

WORK = {"medium": 0, "hard": 12_000}  # seats evaluated for one move
_EASY_BLUR = 0.16  # the spread of its errors, in log odds of winning
_EASY_RESERVES = 1
_PATIENCE = 60  # rounds, after which a bot only buys what it can, to end the game


def choose(view: View, level: str, seed: int) -> Move:
    """A legal, canonical move for the mover, whose view this is. The same view and seed give the same move.

    Raises ValueError for an unknown level, and Illegal once the game is over.
    """
    if level not in LEVELS:
        raise ValueError(f"a bot is {', '.join(LEVELS[:-1])} or {LEVELS[-1]}, not {level!r}")
    if view.over:
        raise Illegal(Cause.GAME_OVER)
    if view.round > _PATIENCE:
        return greedy_move(view)
    chance = Random(f"{seed} {view.round} {view.mover}")  # one seed may serve a whole game
    mover = view.playing.index(view.mover)
    if level == "easy":
        return _hasty_move(view, mover, chance)
    moves = options(view)
    return list(moves)[Search(tuned(), chance).best(list(moves.values()), mover, WORK[level])]


def _hasty_move(view: View, mover: int, chance: Random) -> Move:
    """Misjudges every move a little, so it errs where the choice is close and seldom where it is plain."""
    moves = options(view, _EASY_RESERVES)

    def appeal(move: Move) -> float:
        winning = tuned().chances(moves[move])[mover]
        return log(winning / (1 - winning)) + chance.gauss(0, _EASY_BLUR)

    return max(moves, key=appeal)
