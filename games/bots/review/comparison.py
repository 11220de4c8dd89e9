"""Sets two searched lines side by side, with what each of their turns gained."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from games.engine import Buy, Move, Reserve, State, View
from games.engine.modules import module_of
from games.engine.prices import nobles_due

from ..analysis import Step
from .lines import known_cards


class Gain(NamedTuple):
    """What one turn of a line brought its seat."""

    seat: int
    move: Move
    own_turn: int  # how many turns its seat has had in the line, this one included
    bought: int
    noble: int  # one that the card brought, and not one that was waiting
    points: int
    objective: int  # a city that it met, or a trading post that it opened
    at_goal: bool  # its seat has then reached the goal


class Comparison(NamedTuple):
    start: View
    played: list[Gain]  # this and `better` are equally long, so that neither gains by being longer
    better: list[Gain]
    after_played: State
    after_better: State
    real: list[Gain]

    @classmethod
    def of(cls, start: View, played: Sequence[Step], better: Sequence[Step], real: Sequence[Step]) -> Self:
        length = min(len(played), len(better))
        gains = _gains(start, played[:length]), _gains(start, better[:length])
        return cls(start, *gains, played[0].after, better[0].after, _gains(start, real))

    def own(self, line: list[Gain]) -> list[Gain]:
        return [turn for turn in line if turn.seat == self.start.mover]

    def next_card(self) -> int:
        """Return the first of `wanted_cards` after the two moves, or 0 if there is none or the played move buys it."""
        wanted = next((turn.bought for turn in self.wanted_cards() if turn.own_turn > 1), 0)
        return 0 if wanted == self.played[0].bought else wanted

    def wanted_cards(self) -> list[Gain]:
        """Return the mover's purchases in the better line, but for those of guessed cards."""
        return [turn for turn in self.own(self.better) if turn.bought in known_cards(self.start)]


def purchase_of(line: list[Gain], card: int) -> Gain | None:
    return next((turn for turn in line if turn.bought == card), None)


def first_to_take(line: list[Gain], card: int) -> Gain | None:
    """Return the first turn that buys or reserves the card."""
    return next((turn for turn in line if isinstance(turn.move, Buy | Reserve) and turn.move.card == card), None)


def worth(turns: list[Gain]) -> tuple[int, int]:
    """Return the points that these turns scored, and the number of cards that they bought."""
    return sum(turn.points for turn in turns), sum(turn.bought > 0 for turn in turns)


def _gains(start: View, line: Sequence[Step]) -> list[Gain]:
    turns: list[Gain] = []
    before, module = start, module_of(start.rules)
    for seat, move, after in line:
        old, new = before.hands[seat], after.hands[seat]
        own_turn = 1 + sum(turn.seat == seat for turn in turns)
        noble = min(set(new.nobles) - set(old.nobles) - set(nobles_due(before.nobles, old.bonuses)), default=0)
        bought = move.card if isinstance(move, Buy) else 0
        points, objective = new.points - old.points, max(module.newly_met(old, new), default=0)
        turns.append(Gain(seat, move, own_turn, bought, noble, points, objective, module.reached_goal(new)))
        before = after
    return turns
