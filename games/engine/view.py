"""The one projection that hides secrets."""

from typing import NewType

from .cards import CARDS
from .state import Hand, State

View = NewType("View", State)
"""A position in which each card that the viewer may not see is replaced by minus its level."""


def view(state: State, seat: int | None) -> View:
    """What `seat` may see; for None, what a spectator may. Once the game is over, every hand is open."""
    decks = tuple((-level,) * len(deck) for level, deck in enumerate(state.decks, 1))
    hands = tuple(hand if owner == seat or state.over else _face_down(hand) for owner, hand in enumerate(state.hands))
    return View(state._replace(decks=decks, hands=hands))


def open_view(state: State) -> View:
    """Every hand open, for looking back on a finished game."""
    return View(view(state, None)._replace(hands=state.hands))


def back_of(card: int) -> int:
    return -CARDS[card].level if card > 0 else card


def _face_down(hand: Hand) -> Hand:
    if not hand.blind:
        return hand
    reserved = tuple(back_of(card) if card in hand.blind else card for card in hand.reserved)
    return hand._replace(reserved=reserved, blind=tuple(map(back_of, hand.blind)))
