"""What a review has found, and its stored form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from games.engine import Buy, Move, Reserve, parse

from .lines import StoredStep
from .marks import FAULTS, mark_of
from .reason_kinds import Reason

FORMAT = 2  # the first had no number, and only the table's three worst turns
MAX_WORST = 3
_ALWAYS_STORED = ("number", "seat", "played", "better", "chance", "loss")


@dataclass(frozen=True, slots=True)
class Turn:
    """One move that was played, beside the best one found. Only a fault has a reason and lines."""

    number: int  # of the entry, counted from 1
    seat: int
    played: str
    better: str  # the played move, if none was better
    chance: float  # the seat's chance of winning after the played move, by what it could see
    loss: float  # how much higher that is after the better move
    by_stand_in: bool = False
    reason: Reason | None = None
    better_line: tuple[StoredStep, ...] = ()
    played_line: tuple[StoredStep, ...] = ()

    @property
    def mark(self) -> str:
        return mark_of(self.loss)

    @property
    def is_fault(self) -> bool:
        return self.mark in FAULTS

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(
            **{name: data[name] for name in _ALWAYS_STORED},
            by_stand_in=data.get("by_stand_in", False),
            reason=Reason.from_data(data["reason"]) if "reason" in data else None,
            better_line=tuple(StoredStep(*step) for step in data.get("better_line", ())),
            played_line=tuple(StoredStep(*step) for step in data.get("played_line", ())),
        )

    def to_data(self) -> dict[str, Any]:
        stored = {name: getattr(self, name) for name in (*_ALWAYS_STORED, "mark")}
        optional = {
            "by_stand_in": self.by_stand_in,
            "reason": self.reason and self.reason.to_data(),
            "better_line": [list(step) for step in self.better_line],
            "played_line": [list(step) for step in self.played_line],
        }
        return stored | {name: each for name, each in optional.items() if each}


@dataclass(frozen=True, slots=True)
class Findings:
    chances: tuple[tuple[float, ...], ...]  # by position, then by seat
    accuracy: tuple[int | None, ...]  # by seat; None for one that made no move of its own
    turns: tuple[Turn, ...]  # every move that still counts, in order

    def own_turns(self, seat: int) -> list[Turn]:
        return [turn for turn in self.turns if turn.seat == seat and not turn.by_stand_in]

    def worst(self, seat: int) -> list[Turn]:
        """Return the seat's costliest faults, the worst first."""
        faults = {turn.number: turn for turn in self.own_turns(seat) if turn.is_fault}
        ranked = sorted(faults.values(), key=lambda turn: -turn.loss)
        return [faults[number] for number in pick_worst((turn.number, parse(turn.better)) for turn in ranked)]

    @classmethod
    def from_data(cls, data: dict[str, Any] | None) -> Self | None:
        """Read a stored review. Return None if there is none, or it has the first format."""
        if data is None or data.get("format") != FORMAT:
            return None
        turns = tuple(map(Turn.from_data, data["turns"]))
        return cls(tuple(map(tuple, data["chances"])), tuple(data["accuracy"]), turns)

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "chances": [list(row) for row in self.chances],
            "accuracy": list(self.accuracy),
            "turns": [turn.to_data() for turn in self.turns],
        }


def pick_worst(ranked: Iterable[tuple[int, Move]]) -> list[int]:
    """Pick a seat's worst moves, given the number and the better move of each fault, the costliest first.

    A card that was overlooked turn after turn is one lesson, so it takes one place.
    """
    by_lesson: dict[tuple[str, int], int] = {}
    for number, better in ranked:
        by_lesson.setdefault(("card", better.card) if isinstance(better, Buy | Reserve) else ("move", number), number)
    return list(by_lesson.values())[:MAX_WORST]
