"""Finds how the attacker could still score enough. Where there is no way, no win can be forced.

To refute a win, one defence is enough. The one assumed here is that the rivals only take tokens, and that the decks
turn up the cards that help the attacker least.
"""

from typing import NamedTuple

from games.engine import CARDS
from games.engine.cards import LEVELS
from games.engine.state import EMPTY, TOKEN_LIMIT, WINNING_POINTS

from ..packed_piles import GOLD_SHIFT, Pile, beyond, size, unpack
from .card_sets import OF_LEVEL, ONLY, CardSet, cards_in, shortfalls
from .position import ATTACKER, Position, Setting, free_reserves, turns_at_most, turns_before_last
from .reach import may_score, noble_visits, total_prices
from .token_changes import TOKENS_A_TURN, coloured, gold_needed

_NOBLE_HELP = 3  # in ordering cards, a bonus that a near noble wants counts as this many points


class Plan(NamedTuple):
    """Stands for some cards that would score enough."""

    price: Pile  # of all together
    takes: int  # the turns that are left for getting tokens


class Hopes:
    """Lists the attacker's plans in the positions of one search."""

    def __init__(self, root: Position, setting: Setting) -> None:
        self._setting = setting
        self._known_decks = any(deck and deck[0] > EMPTY for deck in setting.decks)
        self._plans: dict[object, tuple[Plan, ...]] = {}
        self._worst: dict[object, CardSet] = {}
        self.worst_first = _worst_first(root)

    def plans(self, position: Position, turns: int, target: int) -> tuple[Plan, ...]:
        """Return the plans that leave a turn for tokens. If there are none, return one that leaves none, or nothing."""
        attacker, nobles = position.seats[ATTACKER], position.nobles
        cards = position.table | attacker.reserved
        if not position.cautious:
            cards |= self._cards_to_come(position, turns)
        key = attacker[:3], cards, nobles, target, turns
        if (plans := self._plans.get(key)) is None:
            goal = attacker, cards, nobles, noble_visits(self._setting.rules, nobles, turns), target
            plans = tuple(
                {
                    Plan(price, turns - buys)
                    for buys in range(turns)
                    for price in total_prices(*goal, buys, turns - buys)
                }
            )
            if not plans and may_score(*goal, turns, 0):
                plans = (Plan(0, 0),)
            self._plans[key] = plans
        return plans

    def target(self, position: Position, turns: int) -> int:
        """Return the fewest points with which the attacker could win."""
        setting = self._setting
        tie_may_win = setting.shared_wins_count or not setting.rules.ties_are_shared
        lead = max([rival.points for rival in position.seats[1:]]) + (not tie_may_win)
        if turns >= turns_at_most(position, setting) or self._all_may_pass(position, turns):
            return lead
        return max(lead, WINNING_POINTS)

    def _all_may_pass(self, position: Position, turns: int) -> bool:
        """Tell whether there is time to empty the bank of colours, and for every seat to lose its right to reserve."""
        if position.passes:
            return True
        plies = turns * len(position.seats)
        if not turns or coloured(position.bank) > TOKENS_A_TURN * (plies - 1):
            return False
        table_may_empty = sum(position.decks) + len(position.unturned) + position.table.bit_count() <= plies
        room = 0
        for number, seat in enumerate(position.seats):
            spare_turns = turns_before_last(position, number, turns)
            if not table_may_empty:
                spare_turns -= free_reserves(seat, self._setting.rules)
            if spare_turns < 0:
                return False
            room += min(TOKENS_A_TURN * spare_turns, TOKEN_LIMIT - coloured(seat.tokens))
        return room >= coloured(position.bank)

    def _cards_to_come(self, position: Position, turns: int) -> CardSet:
        """Return the cards that the assumed defence may have to show before the attacker's last turn."""
        draws = turns - 1
        for number, rival in enumerate(position.seats[1:], 1):
            # With no token to take, a rival reserves from a deck. Only at the limit must a purchase show a card.
            quiet_turns = 0 if self._known_decks else free_reserves(rival, self._setting.rules)
            draws += max(0, turns_before_last(position, number, turns) - quiet_turns)
        unknown = position.unturned + position.seats[ATTACKER].hidden
        if not draws and not unknown:
            return 0
        key = position.unseen, position.decks, unknown, draws
        if (cards := self._worst.get(key)) is None:
            cards = 0
            for level, left, deck in zip(LEVELS, position.decks, self._setting.decks, strict=True):
                order = deck[len(deck) - left :] if self._known_decks else self.worst_first[level]
                coming = [ONLY[card] for card in order if position.unseen & ONLY[card]]
                cards |= sum(coming[: unknown.count(level) + min(left, draws)])
            self._worst[key] = cards
        return cards


def plans_served(plans: tuple[Plan, ...], tokens: Pile) -> int:
    """Count the plans that can still be paid for, if this turn buys nothing and ends with these tokens."""
    gold = tokens >> GOLD_SHIFT
    return sum([gold_needed(beyond(price, tokens), takes - 1) <= gold for price, takes in plans if takes])


def _worst_first(position: Position) -> dict[int, list[int]]:
    """Order the unseen cards of each level by a guess at their use to the attacker. Any order would be sound."""
    attacker = position.seats[ATTACKER]
    lacking = shortfalls(attacker.tokens + attacker.bonuses)
    gaps = [beyond(noble, attacker.bonuses) for noble in position.nobles]
    wanted = unpack(sum([gap for gap in gaps if size(gap) <= 3]))

    def use(card: int) -> int:
        _, _, bonus, points, _ = CARDS[card]
        return points - lacking[card] + (_NOBLE_HELP if wanted[bonus] else 0)

    return {level: sorted(cards_in(position.unseen & OF_LEVEL[level]), key=use) for level in LEVELS}
