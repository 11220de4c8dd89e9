"""Where a game was won: each seat's chances as it went, and the turns that mattered most. All of it is an estimate."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from random import Random
from typing import NamedTuple

from games.engine import History, Move, State, View, view, winners
from games.engine.view import open_view

from .evaluation import tuned
from .options import after, options
from .position import position_of
from .search import Search

_TURNS_SHOWN = 3
_SUSPECTS = 8  # turns that get a second, longer look
_FIRST_LOOKS_WORK = 300_000  # for all turns together, so that a long game takes little longer
_FIRST_LOOK_WORK = 5_000  # at most, for one
_SECOND_LOOK_WORK = 45_000
_LEAST_LOSS = 0.02  # anything smaller is within the estimate's own error


@dataclass(frozen=True, slots=True)
class Turn:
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
    seen: View
    played: Move


def review(history: History, progress: Callable[[int, int], None]) -> Review:
    """Review a finished game, calling `progress(done, total)` as it goes. The same game gives the same review.

    Raises ValueError for a game that goes on, since the chances draw on every hand.
    """
    if not history.state.over:
        raise ValueError("only a finished game can be reviewed")
    decisions = [
        _Decision(number, view(state := history.states[number - 1], state.mover), entry)
        for number in history.standing()
        if isinstance(entry := history.entries[number - 1], Move)
    ]
    steps, done = len(decisions) + min(len(decisions), _SUSPECTS) + 1, 0

    def look(decision: _Decision, work: int) -> Turn:
        nonlocal done
        progress(done, steps)
        done += 1
        return _judge(decision, work)

    first_work = min(_FIRST_LOOK_WORK, _FIRST_LOOKS_WORK // max(1, len(decisions)))
    suspects = sorted(decisions, key=lambda decision: -look(decision, first_work).loss)[:_SUSPECTS]
    turns = sorted((look(decision, _SECOND_LOOK_WORK) for decision in suspects), key=lambda turn: -turn.loss)
    chances = tuple(map(_chances, history.states))
    progress(steps, steps)
    return Review(chances, tuple(turn for turn in turns[:_TURNS_SHOWN] if turn.loss >= _LEAST_LOSS))


def _judge(decision: _Decision, work: int) -> Turn:
    """Find the best move, then weigh it against the played one afresh, on the same guesses and with equal work."""
    number, seen, played = decision
    mover, moves = seen.playing.index(seen.mover), options(seen)
    better = list(moves)[Search(tuned(), Random(number)).best(list(moves.values()), mover, work // 2)]
    reached, loss = after(seen, played), 0.0
    if reached != moves[better]:
        weigh = Search(tuned(), Random(f"{number} again")).chances
        loss = max(0.0, weigh(moves[better], work // 4)[mover] - weigh(reached, work // 4)[mover])
    return Turn(number, seen.mover, str(played), str(better), round(loss, 3))


def _chances(state: State) -> tuple[float, ...]:
    """Winners share 1 between them; in a game that was closed, nobody has any."""
    if state.over:
        shares = {seat: 1 / len(winners(state)) for seat in winners(state)}
    else:
        shares = dict(zip(state.playing, tuned().calibrated(position_of(open_view(state))), strict=True))
    return tuple(round(shares.get(seat, 0.0), 3) for seat in range(len(state.hands)))
