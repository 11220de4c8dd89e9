"""Reviews a finished game: estimates each seat's win chance after every move, and finds the costliest mistakes."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from random import Random
from typing import NamedTuple

from games.engine import History, Move, State, View, view, winners
from games.engine.view import open_view

from .candidates import candidate_moves, position_after
from .evaluation import trained_evaluation
from .position import position_of
from .search import Search

_MAX_TURNS_SHOWN = 3
_SECOND_PASS_TURNS = 8  # the worst turns of the first pass, which get a second, deeper search
# Search budgets, in seat evaluations.
_FIRST_PASS_TOTAL_BUDGET = 300_000  # for all turns together, so that a long game takes little longer
_FIRST_PASS_MAX_BUDGET = 5_000  # for one turn
_SECOND_PASS_BUDGET = 45_000  # for each turn
_MIN_LOSS = 0.02  # anything smaller is within the estimate's own error


@dataclass(frozen=True, slots=True)
class Turn:
    """Describes one turn: the move played, the best move found, and how much the difference cost."""

    number: int  # of the entry, counted from 1
    seat: int
    played: str
    better: str
    loss: float  # in the seat's chance of winning, from 0 to 1


@dataclass(frozen=True, slots=True)
class Review:
    chances: tuple[tuple[float, ...], ...]  # by position, then by seat
    turns: tuple[Turn, ...]  # the greatest loss first

    def to_data(self) -> dict[str, object]:
        return {"chances": [list(row) for row in self.chances], "turns": [asdict(turn) for turn in self.turns]}


class _Decision(NamedTuple):
    number: int
    mover_view: View
    played: Move


def review(history: History, progress: Callable[[int, int], None]) -> Review:
    """Review a finished game, calling `progress(done, total)` as it goes. The same game gives the same review.

    Raises ValueError for an unfinished game, since the chances depend on every hand's hidden cards.
    """
    if not history.state.over:
        raise ValueError("only a finished game can be reviewed")
    decisions = [
        _Decision(number, view(state := history.states[number - 1], state.mover), entry)
        for number in history.standing()
        if isinstance(entry := history.entries[number - 1], Move)
    ]
    steps, done = len(decisions) + min(len(decisions), _SECOND_PASS_TURNS) + 1, 0

    def judge_with_progress(decision: _Decision, budget: int) -> Turn:
        nonlocal done
        progress(done, steps)
        done += 1
        return _judge(decision, budget)

    first_budget = min(_FIRST_PASS_MAX_BUDGET, _FIRST_PASS_TOTAL_BUDGET // max(1, len(decisions)))
    worst = sorted(decisions, key=lambda decision: -judge_with_progress(decision, first_budget).loss)[
        :_SECOND_PASS_TURNS
    ]
    turns = sorted(
        (judge_with_progress(decision, _SECOND_PASS_BUDGET) for decision in worst), key=lambda turn: -turn.loss
    )
    chances = tuple(map(_chances, history.states))
    progress(steps, steps)
    return Review(chances, tuple(turn for turn in turns[:_MAX_TURNS_SHOWN] if turn.loss >= _MIN_LOSS))


def _judge(decision: _Decision, budget: int) -> Turn:
    """Find the best move, then compare it with the played one in a new search, with equal guesses and budgets."""
    number, mover_view, played = decision
    mover, moves = mover_view.playing.index(mover_view.mover), candidate_moves(mover_view)
    better = list(moves)[
        Search(trained_evaluation(), Random(number)).best_index(list(moves.values()), mover, budget // 2)
    ]
    reached, loss = position_after(mover_view, played), 0.0
    if reached != moves[better]:
        search_chances = Search(trained_evaluation(), Random(f"{number} again")).chances
        loss = max(0.0, search_chances(moves[better], budget // 4)[mover] - search_chances(reached, budget // 4)[mover])
    return Turn(number, mover_view.mover, str(played), str(better), round(loss, 3))


def _chances(state: State) -> tuple[float, ...]:
    """Return each seat's win chance. After the game, the winners share 1; in a closed game, all are 0."""
    if state.over:
        shares = {seat: 1 / len(winners(state)) for seat in winners(state)}
    else:
        shares = dict(zip(state.playing, trained_evaluation().calibrated(position_of(open_view(state))), strict=True))
    return tuple(round(shares.get(seat, 0.0), 3) for seat in range(len(state.hands)))
