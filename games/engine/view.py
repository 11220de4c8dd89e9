"""Hides from a position the cards that a player or spectator may not see. No other code does this."""

from typing import NewType

from .cards import CARDS
from .hand import Hand
from .state import State

View = NewType("View", State)
"""A position in which each card that the viewer may not see is replaced by minus its level."""


def view(state: State, seat: int | None) -> View:
    """Return the position as `seat` may see it, or as a spectator may for None. After the game, all hands are open."""
    decks = tuple((-level,) * len(deck) for level, deck in enumerate(state.decks, 1))
    hands = tuple(
        hand if owner == seat or state.over else _hide_blind_reserves(hand) for owner, hand in enumerate(state.hands)
    )
    return View(state._replace(decks=decks, hands=hands))


def open_view(state: State) -> View:
    """Return the position with every hand open and the decks hidden, for reviewing a finished game."""
    return View(view(state, None)._replace(hands=state.hands))


def back_of(card: int) -> int:
    """Return a card's hidden form: minus its level."""
    return -CARDS[card].level if card > 0 else card


def _hide_blind_reserves(hand: Hand) -> Hand:
    if not hand.blind:
        return hand
    reserved = tuple(back_of(card) if card in hand.blind else card for card in hand.reserved)
    return hand._replace(reserved=reserved, blind=tuple(map(back_of, hand.blind)))
