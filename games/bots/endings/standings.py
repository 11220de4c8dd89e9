"""Under a module: how high one more turn could rank a seat, and whether that already settles the game."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine import CARDS, GOLD, Hand, RuleSet, State
from games.engine.cards import LEVELS
from games.engine.ending import rank_key
from games.engine.gems import NO_TOKENS, plus
from games.engine.prices import gold_worth, shortfall
from games.engine.state import EMPTY
from games.engine.threats import hand_after

from ..packed_piles import pack
from .card_sets import ALL_CARDS, OF_LEVEL, ONLY, CardSet, affordable, cards_in, set_of

Rank = tuple[int, ...]
"""A seat's `rank_key`."""

_AT_GOAL = (True, True)  # how the rank of a seat that has reached the goal begins


def is_sure_win(state: State, attacker: int, turns: int) -> bool:
    """Tell whether the attacker wins this round, even if each later seat has the best luck. False means unknown."""
    if turns and state.mover == attacker:
        return any(_stays_ahead(state, attacker, rank, card) for card, rank in goal_purchases(state))
    if state.mover > attacker and state.last_round:
        return _stays_ahead(state, attacker, rank_key(state, attacker), EMPTY)
    return False


def goal_purchases(state: State) -> Iterator[tuple[int, Rank]]:
    """Yield each known card with which the mover reaches the module's goal, and the rank that it brings."""
    hand = state.hands[state.mover]
    ranks = _ranks_with_cards(state.rules, state.nobles, hand, set_of(state.table + hand.reserved))
    return ((card, rank) for card, rank in ranks if rank >= _AT_GOAL)


def unseen_cards(state: State) -> CardSet:
    return ALL_CARDS & ~(set_of(state.table) | sum([set_of(hand.cards + hand.reserved) for hand in state.hands]))


def _stays_ahead(state: State, attacker: int, rank: Rank, bought: int) -> bool:
    """Tell whether no rival can reach `rank` in the rest of the round, once the attacker has this card, if any."""
    table = set_of(state.table) & ~ONLY.get(bought, 0)
    levels = {-card for card in state.table if card < 0}
    if bought and bought in state.table and state.decks[CARDS[bought].level - 1]:
        levels.add(CARDS[bought].level)
    for seat in state.playing:
        hand = state.hands[seat]
        if seat != attacker and rank_key(state, seat) >= rank:
            return False
        if seat > attacker and seat >= state.mover:
            unknown = sum([OF_LEVEL[level] for level in LEVELS if level in levels or -level in hand.reserved])
            cards = table | set_of(hand.reserved) | (unknown and unknown & unseen_cards(state))
            if _best_rank(state.rules, state.nobles, hand, cards) >= rank:
                return False
            levels.update(level for level in LEVELS if state.decks[level - 1])  # this turn may show any card
    return True


def _best_rank(rules: RuleSet, nobles: tuple[int, ...], hand: Hand, cards: CardSet) -> Rank:
    without_card = _rank_after(rules, nobles, _lasting_part(hand), EMPTY)
    return max([without_card, *(rank for _, rank in _ranks_with_cards(rules, nobles, hand, cards))])


@lru_cache(maxsize=1 << 11)
def _ranks_with_cards(
    rules: RuleSet, nobles: tuple[int, ...], hand: Hand, cards: CardSet
) -> tuple[tuple[int, Rank], ...]:
    """Return those of `cards` that the hand can afford, each with its rank afterwards."""
    slack = hand.tokens[GOLD] * (gold_worth(hand, rules) - 1)  # at most
    near = cards_in(cards & affordable(pack(plus(hand.tokens, hand.bonuses)), slack))
    lasting = _lasting_part(hand)
    return tuple(
        [
            (card, _rank_after(rules, nobles, lasting, card))
            for card in near
            if not (slack and shortfall(hand, card, rules))
        ]
    )


def _lasting_part(hand: Hand) -> Hand:
    """Leave out what no rank depends on, so that more hands share a cached one."""
    return hand._replace(tokens=NO_TOKENS, reserved=(), blind=())


@lru_cache(maxsize=1 << 12)
def _rank_after(rules: RuleSet, nobles: tuple[int, ...], hand: Hand, card: int) -> Rank:
    return rank_key(State(rules, NO_TOKENS, (), (), (), (hand_after(rules, nobles, hand, card),)), 0)
