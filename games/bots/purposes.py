"""Finds what a move is good for, in facts that its player can check at the table. Hints and the lesson word them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import CARDS, Buy, Move, Reserve, State, Tokens, View, pile, play
from games.engine.gems import minus
from games.engine.prices import missing_bonuses, shortfall
from games.engine.threats import Gain, purchases, threats

from .objectives import Progress, extra_gem, progress, progress_by_card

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


class ExtraToken(NamedTuple):
    """The token that a trading post adds to the move, and a card that is nearer for it."""

    gem: int
    target: Target


class Purpose(NamedTuple):
    gain: Gain | None  # of a purchase
    denial: Denial | None
    noble: tuple[int, Tokens] | None  # one that a purchase brings near, and the cards that it lacks afterwards
    target: Target | None
    is_last_turn: bool = False  # the player's, so no noble or card can be brought nearer
    module: str | None = None  # the fields below are for a game that has one
    scored: int = 0  # points
    objective: Progress | None = None  # a city or post that a purchase brings near
    target_objective: Progress | None = None  # the same for buying the target next
    extra_token: ExtraToken | None = None


def purpose_of(view: View, move: Move, planned: Sequence[int] = ()) -> Purpose:
    """Describe a legal move. `planned` are the cards that a search would buy next, which it prefers as the target."""
    after = play(view, move)
    gain = next(gain for gain in purchases(view) if gain.card == move.card) if isinstance(move, Buy) else None
    old, new = view.hands[view.mover], after.hands[view.mover]
    gain = gain and gain._replace(nobles=new.nobles[len(old.nobles) :])  # the move may choose another noble
    purpose = Purpose(gain, _denial(view, move), None, None, module=view.rules.module, scored=new.points - old.points)
    if view.last_round or after.last_round or after.over:
        return purpose._replace(is_last_turn=True)
    kept = (move.card,) if isinstance(move, Reserve) and shortfall(new, move.card, view.rules) <= _NEAR_CARD else ()
    target = _target(view, after, (*planned, *kept))
    return purpose._replace(
        noble=_nearest_noble(view, after) if gain else None,
        target=target,
        objective=progress(view.rules, old, new) if gain and not gain.met else None,
        target_objective=progress_by_card(after, view.mover, target.card) if target and not gain else None,
        extra_token=_extra_token(view, after, move, planned),
    )


def _denial(view: View, move: Move) -> Denial | None:
    if not isinstance(move, Buy | Reserve):
        return None
    denials = (
        Denial(threat.seat, gain)
        for threat in threats(view)
        for gain in threat.gains
        if gain.card == move.card and (gain.met or gain.points > view.hands[threat.seat].points)
    )
    return max(denials, key=lambda denial: (denial.gain.ends_game, denial.gain.points), default=None)


def _nearest_noble(before: View, after: State) -> tuple[int, Tokens] | None:
    old, new = before.hands[before.mover], after.hands[before.mover]
    nearer = [
        (noble, lack)
        for noble in after.nobles
        if 0 < sum(lack := missing_bonuses(new, noble)) <= _NEAR_NOBLE and lack != missing_bonuses(old, noble)
    ]
    return min(nearer, key=lambda each: sum(each[1]), default=None)


def _extra_token(before: View, after: State, move: Move, planned: Sequence[int]) -> ExtraToken | None:
    """Find a card that the move would leave further off without its extra token."""
    hand, gem = after.hands[before.mover], extra_gem(move)
    if gem is None or not hand.tokens[gem]:
        return None
    without = hand._replace(tokens=minus(hand.tokens, pile([gem])))
    hands = tuple(without if seat == before.mover else each for seat, each in enumerate(before.hands))
    target = _target(View(before._replace(hands=hands)), after, planned)
    return target and ExtraToken(gem, target)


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
