"""A puzzle as the site keeps it: a position, and all that is needed to judge a first move without a search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.engine import Deal, History, Move, RuleSet, View, parse


@dataclass(frozen=True)
class Puzzle:
    id: str
    rules: RuleSet
    deal: Deal
    moves: tuple[str, ...]  # those that lead to the position
    turns: int  # in which the mover can force a win
    grade: int
    winning: tuple[Move, ...]  # the solution, with each payment or return that wins
    line: tuple[Move, ...]  # the solution and the best defence in turn, to the end of the game

    @cached_property
    def history(self) -> History:
        return History.begin(self.rules, 2, self.deal).replay(self.moves)

    @property
    def seat(self) -> int:
        return self.history.state.mover

    @property
    def view(self) -> View:
        return self.history.view(self.seat)

    def after(self, played: Sequence[Move]) -> History:
        return self.history.replay(played)

    def turns_left(self, played: Sequence[Move]) -> int:
        """Return how many turns the solver has after these moves of both seats, the coming one included."""
        return self.turns - len(played) // 2

    def to_data(self) -> dict[str, Any]:
        """Return a game's record with further keys, which `splendor replay` and `hint` can read."""
        return {
            "rules": self.rules.to_data() if self.rules.name == "custom" else self.rules.name,
            "players": 2,
            "deal": self.deal.to_data(),
            "moves": list(self.moves),
            "turns": self.turns,
            "grade": self.grade,
            "winning": list(map(str, self.winning)),
            "line": list(map(str, self.line)),
        }

    @staticmethod
    def from_data(puzzle_id: str, data: dict[str, Any]) -> "Puzzle":
        return Puzzle(
            puzzle_id,
            RuleSet.from_data(data["rules"]),
            Deal.from_data(data["deal"]),
            tuple(data["moves"]),
            data["turns"],
            data["grade"],
            tuple(map(parse, data["winning"])),
            tuple(map(parse, data["line"])),
        )
