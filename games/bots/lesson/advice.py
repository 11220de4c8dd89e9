"""Suggests a learner's move, and names the rule that it shows. Both follow from the table alone, so an undo is safe."""

from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from games.engine import CARDS, GOLD, Buy, Hand, Move, Pass, Reserve, Take, View, legal_moves, play
from games.engine.gems import excess_over
from games.engine.prices import missing_bonuses, missing_tokens, price, shortfall, usual_payment
from games.engine.rules import gold_for_reserving
from games.engine.state import TOKEN_LIMIT
from games.engine.threats import purchases

from ..purposes import Purpose, purpose_of
from . import script

_DISCOUNT_WORTH = 0.6  # in points
_TURNS_IF_BLOCKED = 6  # added for a card whose tokens the bank lacks, or that costs more than a hand can hold


class Idea(Enum):
    TAKING = auto()
    TAKING_TWO = auto()
    BUYING = auto()
    DISCOUNT = auto()
    RESERVING = auto()
    TOKEN_LIMIT = auto()
    GOLD = auto()
    NOBLE = auto()
    GOAL = auto()
    PASSING = auto()


class Advice(NamedTuple):
    move: Move
    idea: Idea
    purpose: Purpose


def advise(view: View) -> Advice:
    """Return the prepared move or, away from the prepared game, a simple one toward the most rewarding card."""
    move = script.prepared_move(view) or _simple_move(view)
    purpose = purpose_of(view, move)
    return Advice(move, _idea_of(view, move, purpose), purpose)


def _idea_of(view: View, move: Move, purpose: Purpose) -> Idea:
    """Return the least basic of the rules that the move uses."""
    hand = view.hands[view.mover]
    if isinstance(move, Buy):
        assert purpose.gain
        if purpose.gain.nobles:
            return Idea.NOBLE
        if purpose.gain.ends_game:
            return Idea.GOAL
        if usual_payment(hand, move.card, view.rules)[GOLD]:
            return Idea.GOLD
        return Idea.BUYING if price(hand, move.card) == CARDS[move.card].cost else Idea.DISCOUNT
    if not isinstance(move, Take):
        return Idea.PASSING if isinstance(move, Pass) else Idea.RESERVING
    if any(move.returned):
        return Idea.TOKEN_LIMIT
    return Idea.TAKING_TWO if max(move.tokens) == 2 else Idea.TAKING


def _simple_move(view: View) -> Move:
    hand, gains = view.hands[view.mover], purchases(view)
    affordable = [gain.card for gain in gains if gain.card]
    if gains and gains[0].ends_game:
        return Buy(affordable[0])
    cards = [card for card in (*view.table, *hand.reserved) if card in CARDS]
    cards.sort(key=lambda card: -_worth(view, hand, card) / (1 + _turns_to_afford(view, hand, card)))
    if cards and cards[0] in affordable:
        return Buy(cards[0])

    def distances(move: Move) -> list[int]:
        after = play(view, move).hands[view.mover]
        return [shortfall(after, card, view.rules) for card in cards]

    moves = legal_moves(view)
    best = min(filter(_is_plain_take, moves), key=distances, default=None)
    if best and cards and distances(best)[0] < shortfall(hand, cards[0], view.rules):
        return best
    if affordable:
        return Buy(next(card for card in cards if card in affordable))
    reserves = [move for move in moves if isinstance(move, Reserve) and any(gold_for_reserving(view))]
    return min(reserves, key=lambda move: (cards.index(move.card), distances(move)), default=best or moves[0])


def _is_plain_take(move: Move) -> bool:
    """Leave out the takes that would need one more rule: of fewer tokens, or with some of them given straight back."""
    if not isinstance(move, Take) or any(map(min, move.tokens, move.returned)):
        return False
    return sum(move.tokens) == 3 or max(move.tokens) == 2


def _worth(view: View, hand: Hand, card: int) -> float:
    """Count the card's points, its discount, and its share of each noble that it brings nearer."""
    if view.round <= script.OPENING_ROUNDS:  # so short that only the nearest card can be bought in it
        return _DISCOUNT_WORTH
    lacks = (missing_bonuses(hand, noble) for noble in view.nobles)
    return CARDS[card].points + _DISCOUNT_WORTH + sum(3 / sum(lack) ** 2 for lack in lacks if lack[CARDS[card].bonus])


def _turns_to_afford(view: View, hand: Hand, card: int) -> int:
    missing, gold = missing_tokens(hand, card), hand.tokens[GOLD]
    if not shortfall(hand, card, view.rules):
        return 0
    is_blocked = sum(excess_over(missing, view.bank)) > gold or sum(price(hand, card)) > TOKEN_LIMIT
    return max(ceil(shortfall(hand, card, view.rules) / 3), max(missing) - gold) + is_blocked * _TURNS_IF_BLOCKED
