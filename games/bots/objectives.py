"""What a move does for a module's objectives, the cities or the trading posts. Hints and reviews tell of it."""

from typing import NamedTuple

from games.engine import Buy, Demand, Hand, Move, RuleSet, State, Take, pile, play
from games.engine.gems import plus
from games.engine.modules import module_of
from games.engine.threats import hand_after

_NEAR = 3  # cards and nobles; an objective that is further off is no reason, unless the game is won by it
_POINTS_A_CARD = 2  # in judging which objective is nearest


class Progress(NamedTuple):
    objective: int
    lack: Demand  # afterwards. Cards of "one other colour" are given in the colour that is nearest

    @property
    def is_met(self) -> bool:
        return self.lack == Demand()


def progress(rules: RuleSet, old: Hand, new: Hand) -> Progress | None:
    """Return the nearest of the objectives that `new` is nearer to than `old`."""
    module = module_of(rules)
    found = [
        Progress(number, lack)
        for number, demand in module.objectives.items()
        if distance(lack := _lack_in_colours(demand, new)) < distance(demand.lack(old))
        and (module.goal_points is None or lack.cards + lack.nobles <= _NEAR)
    ]
    return min(found, key=lambda each: distance(each.lack), default=None)


def progress_by_card(state: State, seat: int, card: int) -> Progress | None:
    """Return the nearest of the objectives that the card would bring the seat nearer to."""
    hand = state.hands[seat]
    return progress(state.rules, hand, hand_after(state.rules, state.nobles, hand, card))


def distance(lack: Demand) -> int:
    return _POINTS_A_CARD * (lack.cards + lack.nobles) + lack.points


def objective_met_by(state: State, move: Move) -> int:
    """Return an objective that the move meets, or 0."""
    hands = state.hands[state.mover], play(state, move).hands[state.mover]
    return max(module_of(state.rules).newly_met(*hands), default=0)


def extra_gem(move: Move) -> int | None:
    """Return the colour of the token that a trading post adds to a purchase or a pair."""
    if isinstance(move, Buy) and any(move.taken):
        return move.taken.index(1)
    if isinstance(move, Take) and {1, 2} <= set(move.tokens):
        return move.tokens.index(1)
    return None


def _lack_in_colours(demand: Demand, hand: Hand) -> Demand:
    lack = demand.lack(hand)
    if not lack.other:
        return lack
    return lack._replace(bonuses=plus(lack.bonuses, pile(demand.other_colours(hand)[:1] * lack.other)), other=0)
