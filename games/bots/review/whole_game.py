"""Reviews a game in fixed work: a first look at every move, the solver on the last, a second look at the worst."""

from collections.abc import Callable, Collection
from functools import cached_property

from games.engine import History, Move, State, View, view, winners

from ..analysis import Step, estimate
from .budget import Budget
from .findings import MAX_WORST, Findings, Turn, pick_worst
from .forced_wins import allowed_win, own_win, win_reason
from .judging import Judgement, against_win, judge
from .lines import MAX_TURNS, restored_line, stored_line
from .marks import FAULTS, LEAST_LOSS, accuracy_of, mark_of
from .playing_on import played_on, played_to_win
from .reason_kinds import Kind, Reason
from .reasons import reason_for

_SOLVED_ROUNDS = 4  # the last ones
_SUSPECT_LOSS = LEAST_LOSS["inaccuracy"] / 2  # the first look may be out by that much


def review(
    history: History,
    progress: Callable[[int, int], None],
    *,
    copied: int = 0,
    by_stand_in: Collection[int] = (),
    budget: Budget = Budget(),  # noqa: B008
) -> Findings:
    """Review a finished game, calling `progress(done, total)` as it goes. The same game gives the same review.

    The first `copied` entries were played in another game, and are not judged. The entries whose numbers are in
    `by_stand_in` are marked, but are not their seat's own. Raises ValueError for an unfinished game.
    """
    if not history.state.over:
        raise ValueError("only a finished game can be reviewed")
    work = _Work(history, copied, by_stand_in, budget)
    looks = min(len(work.moves), budget.second_looks)
    total = 2 * len(work.moves) + 1  # the second looks take about as long as the first
    for done, number in enumerate(work.moves):
        progress(done, total)
        work.look_at(number)
    for number in work.ending:
        work.solve(number)
    for done in range(looks):
        progress(len(work.moves) + done * len(work.moves) // looks, total)
        work.look_again()
    findings = work.findings()
    progress(total, total)
    return findings


class _Work:
    def __init__(self, history: History, copied: int, by_stand_in: Collection[int], budget: Budget) -> None:
        self.history, self.by_stand_in, self.budget = history, by_stand_in, budget
        entries = ((number, history.entries[number - 1]) for number in history.standing() if number > copied)
        self.moves = {number: entry for number, entry in entries if isinstance(entry, Move)}
        self.ending = list(self.moves)[-_SOLVED_ROUNDS * len(history.state.hands) :]
        self.solver_budget = budget.for_solver(self._size)
        self.judged: dict[int, Judgement] = {}
        self.settled: set[int] = set()  # the moves that need no second look
        self.missed_wins: dict[int, Reason] = {}
        self.chances: dict[State, tuple[float, ...]] = {}

    def look_at(self, number: int) -> None:
        simulations = self.budget.for_first_look(self._size, len(self.moves))
        self.judged[number], chances = judge(self._view(number), self.moves[number], simulations, seed=4 * number)
        self.chances[self.history.states[number - 1]] = chances

    def solve(self, number: int) -> None:
        """If the mover had a forced win, let that overrule the search."""
        seen, played = self._view(number), self.moves[number]
        if not (found := own_win(seen, played, self.solver_budget)):
            return
        win, is_kept = found
        if is_kept:
            winning = self.judged[number].played._replace(chance=1.0)
            self.judged[number] = Judgement(winning, winning)
        else:
            simulations = self.budget.for_first_look(self._size, len(self.moves))
            self.judged[number] = against_win(seen, played, win.moves[0], simulations, seed=4 * number + 2)
            self.missed_wins[number] = win_reason(Kind.MISSED_WIN, seen, win)
        self.settled.add(number)

    def look_again(self) -> None:
        """Search the most suspect move deeper. Those that a seat would be shown as its worst come first."""
        ranked = sorted(self.judged, key=lambda number: -self.judged[number].loss)
        own = [number for number in ranked if number not in self.by_stand_in]
        by_seat = [
            pick_worst((number, self.judged[number].better.move) for number in own if self._seat(number) == seat)
            for seat in range(self._size)
        ]
        shown = [numbers[rank] for rank in range(MAX_WORST) for numbers in by_seat if rank < len(numbers)]
        for number in (*shown, *ranked):
            if number not in self.settled and self.judged[number].loss >= _SUSPECT_LOSS:
                simulations = self.budget.for_second_look(self._size)
                first = [self.judged[number].better.move]
                seen, played = self._view(number), self.moves[number]
                self.judged[number], _ = judge(seen, played, simulations, seed=4 * number + 2, candidates=first)
                self.settled.add(number)
                return

    def findings(self) -> Findings:
        turns = tuple(map(self._turn, self.moves))
        own = [[turn for turn in turns if turn.seat == seat and not turn.by_stand_in] for seat in range(self._size)]
        accuracy = tuple(accuracy_of([(turn.chance, turn.loss) for turn in each], self._size) for each in own)
        return Findings(tuple(map(self._chances, self.history.states)), accuracy, turns)

    @property
    def _size(self) -> int:
        return len(self.history.state.hands)

    def _seat(self, number: int) -> int:
        return self.history.states[number - 1].mover

    def _view(self, number: int) -> View:
        return view(self.history.states[number - 1], self._seat(number))

    def _turn(self, number: int) -> Turn:
        judged, seen = self.judged[number], self._view(number)
        played, better = judged
        facts = (number, seen.mover, str(played.move), str(better.move), round(played.chance, 3), judged.loss)
        if mark_of(judged.loss) not in FAULTS:
            return Turn(*facts, number in self.by_stand_in)
        better_line, played_line = (tuple(stored_line(seen, line)) for line in self._lines(number))
        reason = self._proved_reason(number) or reason_for(
            seen, restored_line(seen, played_line), restored_line(seen, better_line), self._real_line(number)
        )
        return Turn(*facts, number in self.by_stand_in, reason, better_line, played_line)

    @cached_property
    def _with_long_lines(self) -> list[int]:
        """The faults whose lines are played on: first those that were looked at twice, then the costliest."""
        faults = [number for number, judged in self.judged.items() if mark_of(judged.loss) in FAULTS]
        faults.sort(key=lambda number: (number in self.settled, self.judged[number].loss), reverse=True)
        return faults[: self.budget.long_lines]

    def _lines(self, number: int) -> tuple[list[Step], list[Step]]:
        """Return the better move's line and the played one's."""
        played, better = self.judged[number]
        if number not in self._with_long_lines:
            return list(better.line), list(played.line)
        simulations = self.budget.for_line(self._size, 2 * len(self._with_long_lines))
        if missed := self.missed_wins.get(number):
            better_line = played_to_win(better.line[0], missed.count, simulations, self.solver_budget, seed=number)
        else:
            better_line = played_on(better.line, simulations, seed=number)
        return better_line, played_on(played.line, simulations, seed=number)

    def _proved_reason(self, number: int) -> Reason | None:
        if number in self.missed_wins or number not in self.ending:
            return self.missed_wins.get(number)
        played, better = self.judged[number]
        return allowed_win(self.history.states[number - 1], played.move, better.move, self.solver_budget)

    def _real_line(self, first: int) -> list[Step]:
        numbers = [number for number in self.moves if number >= first][:MAX_TURNS]
        seat = self._seat(first)
        return [Step(self._seat(each), self.moves[each], view(self.history.states[each], seat)) for each in numbers]

    def _chances(self, state: State) -> tuple[float, ...]:
        """Return each seat's chance as the mover saw it. At the end the winners, if any, share 1."""
        if state.over:
            chances = tuple((seat in winners(state)) / max(1, len(winners(state))) for seat in range(self._size))
        else:
            chances = self.chances.get(state) or estimate(view(state, state.mover))
        return tuple(round(chance, 3) for chance in chances)
