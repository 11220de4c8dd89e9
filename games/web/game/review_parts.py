"""Turns a review's findings into what its page shows."""

from typing import Any, NamedTuple

from games.bots.review.findings import Findings, Turn
from games.bots.review.marks import MARKS
from games.core.loaded_game import LoadedGame
from games.engine.events import event
from games.text.events import headline
from games.text.reasons import chances_in_words, fault_in_words, mark_in_words, reason_in_words
from games.web.charts import chances_chart

from .access import Access

_MIN_FLAG_GAP = 0.03  # of the chart's width


class ShownTurn(NamedTuple):
    turn: Turn
    round: int
    description: str
    mark: str
    reason: str  # empty unless the move is a fault
    chances: str


class SeatPart(NamedTuple):
    seat: int
    name: str
    accuracy: int | None
    counts: list[tuple[str, str, int]]  # each mark, its name, and how many moves have it
    worst: list[ShownTurn]


def findings_context(access: Access, findings: Findings) -> dict[str, Any]:
    """Return the template variables of a review. The visitor's own part comes first."""
    loaded, names = access.loaded, access.loaded.names
    shown = {turn.number: _shown(loaded, turn) for turn in findings.turns}
    parts = []
    for seat in sorted(range(len(names)), key=lambda seat: seat != access.viewer):
        marks = [turn.mark for turn in findings.own_turns(seat)]
        counts = [(mark, mark_in_words(mark), marks.count(mark)) for mark in MARKS]
        worst = [shown[turn.number] for turn in findings.worst(seat)]
        parts.append(SeatPart(seat, names[seat], findings.accuracy[seat], counts, worst))
    flags, flag_of = _flags([part.worst[0].turn.number for part in parts if part.worst], len(findings.chances))
    return {
        "parts": parts,
        "moves": list(shown.values()),
        "worst_numbers": {each.turn.number for part in parts for each in part.worst},
        "flag_of": flag_of,
        "chart": chances_chart(findings.chances, flags),
    }


def first_format_context(loaded: LoadedGame, findings: dict[str, Any]) -> dict[str, Any]:
    """Return the template variables of a review that has only a chart and the table's three worst turns."""
    turns = [
        turn
        | {
            "description": headline(event(loaded.history, turn["number"], turn["seat"]), loaded.names),
            "round": loaded.history.states[turn["number"] - 1].round,
        }
        for turn in findings["turns"]
    ]
    return {"turns": turns, "chart": chances_chart(findings["chances"], [turn["number"] for turn in turns])}


def _flags(numbers: list[int], positions: int) -> tuple[list[int], dict[int, int]]:
    """Return where the chart gets a numbered line, and each move's line. Moves that lie too close share one."""
    flags: list[int] = []
    flag_of = {}
    for number in sorted(numbers):
        if not flags or number - flags[-1] > positions * _MIN_FLAG_GAP:
            flags.append(number)
        flag_of[number] = len(flags)
    return flags, flag_of


def _shown(loaded: LoadedGame, turn: Turn) -> ShownTurn:
    happened, names = event(loaded.history, turn.number, turn.seat), loaded.names
    return ShownTurn(
        turn,
        happened.round,
        (fault_in_words if turn.reason else headline)(happened, names, turn.by_stand_in),
        mark_in_words(turn.mark),
        reason_in_words(turn.reason, names) if turn.reason else "",
        chances_in_words(turn.chance, turn.loss) if turn.reason else "",
    )
