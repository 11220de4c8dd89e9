"""The search: the attacker needs one winning move, against every move of the rivals and every card turned up."""

from collections import defaultdict

from games.engine import State

from .card_sets import ONLY
from .hopes import Hopes, Plan, plans_served
from .position import ATTACKER, GAME_OVER, Position, attacker_has_won, position_of, setting_of, turns_at_most
from .steps import BUY_UNTURNED, TAKE, Step, passes, play_step, purchases, reserve_changes, reserves, turn_up
from .sure_wins import is_sure_win
from .token_changes import takes


class TooHard(Exception):
    """Raised when a search has visited more positions than its budget allows. It says nothing about who wins."""


class Search:
    """Decides whether `attacker` can force a win, in `root` and the positions that follow it.

    `root` is a view. Given a full state, the search plays with open hands and the real order of the decks.
    """

    def __init__(self, root: State, attacker: int, budget: int, *, shared_wins_count: bool = False) -> None:
        self._attacker, self._budget = attacker, budget
        self._setting = setting_of(root, attacker, shared_wins_count)
        self._root = position_of(root, attacker)
        self._hopes = Hopes(self._root, self._setting)
        self._results: dict[tuple[Position, int], bool] = {}
        # When each step last settled a position, by the attacker's turns left and the mover. Recent ones go first.
        self._last_success: dict[tuple[int, int], dict[Step, int]] = defaultdict(lambda: defaultdict(int))
        self._last_harm: dict[int, int] = defaultdict(int)  # the same for cards turned up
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
        key = position, turns
        if (result := self._results.get(key)) is None:
            result = self._results[key] = self._decide(position, turns)
        return result

    def _decide(self, position: Position, turns: int) -> bool:
        if not (plans := self._hopes.plans(position, turns)):
            return False
        if position.mover != ATTACKER and is_sure_win(position, turns, self._setting):
            return True
        # Once the attacker has no turn left, it makes no difference when the rivals choose a new card.
        if turns and not position.cautious and (unknown := position.unturned + position.seats[ATTACKER].hidden):
            return self._wins(position._replace(cautious=True), turns) or self._wins_with_any(
                position, turns, unknown[0]
            )
        if position.mover == ATTACKER:
            return self._any_gives(True, position, self._attacks(position, plans), turns - 1)
        return not self._any_gives(False, position, self._defences(position, turns), turns)

    def _wins_with_any(self, position: Position, turns: int, level: int) -> bool:
        cards = [card for card in self._hopes.worst_first[level] if position.unseen & ONLY[card]]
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

    def _attacks(self, position: Position, plans: tuple[Plan, ...]) -> list[Step]:
        """List the attacker's moves, without the takes and reserves that serve no plan."""
        steps, tokens = purchases(position), position.seats[ATTACKER].tokens
        if plans[0][1]:
            served = {change: plans_served(plans, tokens + change) for change in takes(position.bank, tokens)}
            useful = sorted(filter(served.__getitem__, served), key=served.__getitem__, reverse=True)
            steps += [(TAKE, 0, change) for change in useful]
            changes = reserve_changes(position, self._setting)
            steps += reserves(position, tuple([change for change in changes if plans_served(plans, tokens + change)]))
        return steps + passes(position, self._setting)

    def _defences(self, position: Position, turns: int) -> list[Step]:
        changes = takes(position.bank, position.seats[position.mover].tokens)
        return [
            *purchases(position),
            *reserves(position, reserve_changes(position, self._setting)),
            *[(TAKE, 0, change) for change in changes],
            *passes(position, self._setting),
        ]
