"""The search for a game with a module. It plays the engine's own moves, and knows no module by name."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from games.engine import CARDS, GOLD, Buy, Move, Pass, Reserve, State, play, winners
from games.engine.legal import base_moves, completions
from games.engine.prices import nobles_due, shortfall
from games.engine.rules import may_reserve

from .card_sets import OF_LEVEL, cards_in
from .search import TooHard
from .standings import goal_purchases, is_sure_win, unseen_cards

MODULE_TURNS = 2  # a third would multiply the work by the number of moves, even where no win is near
_POSITION_COST = 3  # in the base search's positions, so that a budget means about the same time


class ModuleSearch:
    """Decides whether `attacker` can force a win in the view `root`, and in the positions that follow it.

    The rivals choose the hidden cards. So each stays hidden until a rival takes it or the attacker's turn comes.
    """

    def __init__(self, root: State, attacker: int, budget: int) -> None:
        self._root, self._attacker, self._budget = root, attacker, budget
        self._results: dict[tuple[State, int], bool] = {}
        # When each action, or card turned up, last settled a position. Recent ones go first.
        self._last_success: dict[tuple[int, int], dict[Move, int]] = defaultdict(lambda: defaultdict(int))
        self._last_harm: dict[int, int] = defaultdict(int)
        self.visited = 0

    def wins(self, turns: int, state: State | None = None) -> bool:
        """Tell whether the attacker wins with at most `turns` more turns, in `state` or else the root."""
        state = state or self._root
        self.visited += _POSITION_COST
        if self.visited > self._budget:
            raise TooHard(f"the ending was not decided within {self._budget:,} positions")
        if state.over:
            return winners(state) == (self._attacker,)
        if not turns and (state.mover == self._attacker or not self._may_end_in_time(state)):
            return False
        if (result := self._results.get((state, turns))) is None:
            result = self._results[state, turns] = self._decide(state, turns)
        return result

    def _may_end_in_time(self, state: State) -> bool:
        """Tell whether the rivals' next moves could end the game in the attacker's favour."""
        return bool(state.passes) or (state.last_round and state.mover > self._attacker)

    def _decide(self, state: State, turns: int) -> bool:
        if is_sure_win(state, self._attacker, turns):
            return True
        if state.mover != self._attacker:
            if min(state.table) < 0 and not any(state.bank[:GOLD]):  # the card decides whether the rival may pass
                return self._wins_with_any_card(state, turns, min(state.table))
            return not self._any_gives(False, state, _defences(state), turns)
        if (hidden := min(state.table + state.hands[state.mover].reserved)) < 0:
            return self._wins_with_any_card(state, turns, hidden)
        return self._any_gives(True, state, _attacks(state, turns), turns - 1)

    def _wins_with_any_card(self, state: State, turns: int, hidden: int) -> bool:
        for card in sorted(_faces(state, hidden), key=self._last_harm.__getitem__, reverse=True):
            if not self.wins(turns, _shown(state, card, on_table=hidden in state.table)):
                self._last_harm[card] = self.visited
                return False
        return True

    def _any_gives(self, wanted: bool, state: State, actions: list[Move], turns: int) -> bool:
        """Tell whether one of the mover's actions, with some payment, return and noble, has the `wanted` result."""
        last_success = self._last_success[turns, state.mover]
        for action in sorted(actions, key=last_success.__getitem__, reverse=True):
            if any(self.wins(turns, after) == wanted for after in _results_of(state, action)):
                last_success[action] = self.visited
                return True
        return False


def _attacks(state: State, turns: int) -> list[Move]:
    """List the attacker's actions. A last turn must reach the goal, unless the game can end without that."""
    hand = state.hands[state.mover]
    if turns > 1 or state.last_round or nobles_due(state.nobles, hand.bonuses) or not any(state.bank[:GOLD]):
        return base_moves(state)
    return [Buy(card) for card, _ in goal_purchases(state)]


def _defences(state: State) -> list[Move]:
    """List a rival's actions, with those on each card that a hidden one could be."""
    hand, actions = state.hands[state.mover], base_moves(state)
    too_dear: Counter[int] = Counter()
    for hidden in {card for card in state.table + hand.reserved if card < 0}:
        for card in _faces(state, hidden):
            if shortfall(hand, card, state.rules):
                too_dear[hidden] += 1
            else:
                actions.append(Buy(card))
            if hidden in state.table and may_reserve(state):
                actions.append(Reserve(card))
    may_pass = Counter(card for card in hand.reserved if card < 0) <= too_dear
    return actions if may_pass else [action for action in actions if not isinstance(action, Pass)]


def _results_of(state: State, action: Move) -> Iterator[State]:
    """Yield the position after each completion of an action. Its card may be a hidden one, in either place."""
    befores, reserved = [state], state.hands[state.mover].reserved
    if isinstance(action, Buy | Reserve) and action.card not in state.table + reserved:
        hidden = -CARDS[action.card].level
        befores = [_shown(state, action.card, on_table=True)] if hidden in state.table else []
        if isinstance(action, Buy) and hidden in reserved:
            befores.append(_shown(state, action.card, on_table=False))
    return (play(before, move) for before in befores for move in completions(before, action))


def _faces(state: State, hidden: int) -> tuple[int, ...]:
    """Return the cards that a hidden one could be, those with the fewest points first."""
    return cards_in(unseen_cards(state) & OF_LEVEL[-hidden])[::-1]


def _shown(state: State, card: int, *, on_table: bool) -> State:
    """Turn over a hidden card, on the table or among the mover's reserves, to show this one."""

    def turned(cards: tuple[int, ...]) -> tuple[int, ...]:
        place = cards.index(-CARDS[card].level)
        return (*cards[:place], card, *cards[place + 1 :])

    if on_table:
        return state._replace(table=turned(state.table))
    hands, mover = state.hands, state.mover
    hand = hands[mover]._replace(reserved=turned(hands[mover].reserved), blind=())
    return state._replace(hands=(*hands[:mover], hand, *hands[mover + 1 :]))
