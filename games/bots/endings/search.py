"""The search: the attacker needs one winning move, against every move of the rivals and every card turned up."""

from collections import defaultdict

from games.engine import State

from .card_sets import ONLY
from .choices import attacks, defences, last_purchases, late_defences
from .hopes import Hopes
from .position import (
    ATTACKER,
    GAME_OVER,
    NOBLE_POINTS,
    Position,
    attacker_has_won,
    position_of,
    setting_of,
    turns_at_most,
)
from .reach import nobles_within
from .steps import BUY_UNTURNED, Step, play_step, purchases, turn_up
from .sure_wins import is_sure_win


class TooHard(Exception):
    """Raised when a search has visited more positions than its budget allows. It says nothing about who wins."""


class Search:
    """Decides whether `attacker` can force a win, in `root` and the positions that follow it.

    `root` is a view. Given a full state, the search plays with open hands and the real order of the decks.
    """

    def __init__(self, root: State, attacker: int, budget: int, *, shared_wins_count: bool = False) -> None:
        if root.rules.module:
            raise ValueError("this search knows only the base game; a module needs ModuleSearch")
        self._attacker, self._budget = attacker, budget
        self._setting = setting_of(root, attacker, shared_wins_count)
        self._root = position_of(root, attacker)
        self._hopes = Hopes(self._root, self._setting)
        self._results: dict[tuple[Position, int], bool] = {}
        # When each step last settled a position, by the attacker's turns left and the mover. Recent ones go first.
        self._last_success: dict[tuple[int, int], dict[Step, int]] = defaultdict(lambda: defaultdict(int))
        self._last_harm: dict[int, int] = defaultdict(int)  # the same for cards turned up
        self._proved_cautiously: set[tuple[int, int]] = set()  # the stages at which that last succeeded
        self.visited = 0

    def wins(self, turns: int, state: State | None = None) -> bool:
        """Tell whether the attacker wins with at most `turns` more turns, in `state` or else the root."""
        return self._wins(self._root if state is None else position_of(state, self._attacker), turns)

    def _wins(self, position: Position, turns: int) -> bool:
        self.visited += 1
        if self.visited > self._budget:
            raise TooHard(f"the ending was not decided within {self._budget:,} positions")
        if position.mover == GAME_OVER:
            return attacker_has_won(position, self._setting)
        turns = min(turns, turns_at_most(position, self._setting))
        if position.mover == ATTACKER and not turns:
            return False
        if turns <= (position.mover == ATTACKER):  # too quick and too many to be worth remembering
            return self._decide(position, turns)
        key = position, turns
        if (result := self._results.get(key)) is None:
            result = self._results[key] = self._decide(position, turns)
        return result

    def _decide(self, position: Position, turns: int) -> bool:
        setting, attacker = self._setting, position.seats[ATTACKER]
        target = self._hopes.target(position, turns)
        must_buy = attacker.points + NOBLE_POINTS * nobles_within(position.nobles, attacker.bonuses, 0) < target
        # Once the attacker has no turn left, it makes no difference when the rivals choose a new card.
        unknown = position.unturned + attacker.hidden if turns and not position.cautious else ()
        if position.mover == ATTACKER and turns == 1 and must_buy and not unknown:
            return self._any_gives(True, position, last_purchases(position, target, setting), 0)
        plans = self._hopes.plans(position, turns, target) if turns else ()
        if not plans and (turns or attacker.points < target):
            return False
        if position.mover != ATTACKER and is_sure_win(position, turns, setting):
            return True
        if unknown:
            return self._wins_with_any_card(position, turns, unknown[0])
        if position.mover == ATTACKER:
            return self._any_gives(True, position, attacks(position, plans, setting), turns - 1)
        return not self._can_defend(position, turns, target, must_buy)

    def _can_defend(self, position: Position, turns: int, target: int, must_buy: bool) -> bool:
        setting = self._setting
        # An answer to the attacker's last turn is nearly always a purchase, so the other steps are listed later.
        if not turns and self._any_gives(False, position, purchases(position), turns):
            return True
        only_purchases_follow = turns == 1 and must_buy and position.mover >= setting.last_seat
        if only_purchases_follow or not (turns or position.rounds_left):
            return self._any_gives(False, position, late_defences(position, turns, target, setting), turns)
        return self._any_gives(False, position, defences(position, setting), turns)

    def _wins_with_any_card(self, position: Position, turns: int, level: int) -> bool:
        """Tell whether the attacker wins whichever card of this level turns up.

        One card may refute that, and a cautious search may prove it. The one that worked last time is tried first.
        """
        cards = [card for card in self._hopes.worst_first[level] if position.unseen & ONLY[card]]
        cards.sort(key=self._last_harm.__getitem__, reverse=True)
        stage = turns, position.mover
        if stage not in self._proved_cautiously and not self._wins(turn_up(position, cards[0]), turns):
            return False
        if self._wins(position._replace(cautious=True), turns):
            self._proved_cautiously.add(stage)
            return True
        self._proved_cautiously.discard(stage)
        for card in sorted(cards, key=self._last_harm.__getitem__, reverse=True):
            if not self._wins(turn_up(position, card), turns):
                self._last_harm[card] = self.visited
                return False
        return True

    def _any_gives(self, wanted: bool, position: Position, steps: list[Step], turns: int) -> bool:
        """Tell whether one of the mover's `steps` leads to the `wanted` result."""
        last_success = self._last_success[turns, position.mover]
        for step in sorted(steps, key=last_success.__getitem__, reverse=True):
            for following in play_step(position, step, self._setting):
                if self._wins(following, turns) == wanted:
                    last_success[step] = self.visited
                    if step[0] == BUY_UNTURNED:
                        self._last_harm[step[1]] = self.visited
                    return True
        return False
