"""Finds what a move is good for, in facts that its player can check at the table. Hints and the lesson word them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import CARDS, Buy, Move, Reserve, State, Tokens, View, play
from games.engine.prices import missing_bonuses, shortfall
from games.engine.threats import Gain, purchases, threats

_NEAR_CARD = 4  # tokens; the gold of a reserve is for that card only if it is this near
_NEAR_NOBLE = 3  # cards; a noble that is further off is no reason


class Target(NamedTuple):
    """A card that the move brings nearer."""

    card: int
    shortfall: int  # after the move


class Denial(NamedTuple):
    """What a rival could have gained, on their next turn, from the card that the move takes."""

    seat: int
    gain: Gain


class Purpose(NamedTuple):
    gain: Gain | None  # of a purchase
    denial: Denial | None
    noble: tuple[int, Tokens] | None  # one that a purchase brings near, and the cards that it lacks afterwards
    target: Target | None
    is_last_turn: bool = False  # the player's, so no noble or card can be brought nearer


def purpose_of(view: View, move: Move, planned: Sequence[int] = ()) -> Purpose:
    """Describe a legal move. `planned` are the cards that a search would buy next, which it prefers as the target."""
    after = play(view, move)
    gain = next(gain for gain in purchases(view) if gain.card == move.card) if isinstance(move, Buy) else None
    if view.last_round or after.last_round or after.over:
        return Purpose(gain, _denial(view, move), None, None, is_last_turn=True)
    noble = _nearest_noble(view, after) if gain else None
    kept = (
        (move.card,)
        if isinstance(move, Reserve) and shortfall(after.hands[view.mover], move.card, view.rules) <= _NEAR_CARD
        else ()
    )
    return Purpose(gain, _denial(view, move), noble, _target(view, after, (*planned, *kept)))


def _denial(view: View, move: Move) -> Denial | None:
    if not isinstance(move, Buy | Reserve):
        return None
    denials = (
        Denial(threat.seat, gain)
        for threat in threats(view)
        for gain in threat.gains
        if gain.card == move.card and gain.points > view.hands[threat.seat].points
    )
    return max(denials, key=lambda denial: denial.gain.points, default=None)


def _nearest_noble(before: View, after: State) -> tuple[int, Tokens] | None:
    old, new = before.hands[before.mover], after.hands[before.mover]
    nearer = [
        (noble, lack)
        for noble in after.nobles
        if 0 < sum(lack := missing_bonuses(new, noble)) <= _NEAR_NOBLE and lack != missing_bonuses(old, noble)
    ]
    return min(nearer, key=lambda each: sum(each[1]), default=None)


def _target(before: View, after: State, preferred: Sequence[int]) -> Target | None:
    """Pick among the cards that the player sees now, so that it never rests on a guess at the decks."""
    old, new = before.hands[before.mover], after.hands[before.mover]
    cards = [card for card in (*after.table, *new.reserved) if card in CARDS]
    if len(new.cards) > len(old.cards):  # a purchase spends tokens, so only its discount brings a card nearer
        colour = CARDS[new.cards[-1]].bonus
        nearer = [card for card in cards if CARDS[card].cost[colour] > old.bonuses[colour]]
    else:
        nearer = [card for card in cards if shortfall(new, card, before.rules) < shortfall(old, card, before.rules)]
    nearest = min(nearer, key=lambda card: (shortfall(new, card, before.rules), -CARDS[card].points), default=None)
    card = next((card for card in preferred if card in nearer), nearest)
    return None if card is None else Target(card, shortfall(new, card, before.rules))
