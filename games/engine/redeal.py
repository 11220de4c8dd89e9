"""Deals a game anew from one of its positions: what a seat has seen stays, and every other card is shuffled."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from .deal import Deal
from .history import BrokenHistory, History

_MAX_ATTEMPTS = 200


def redeal(history: History, deal: Deal, seat: int, chance: Random) -> tuple[Deal, History]:
    """Return a new deal, and a history on it that ends in the same view for `seat`. Undone moves are left out."""
    entries = [history.entries[number - 1] for number in history.standing()]
    rules, players = history.state.rules, len(history.state.hands)
    in_decks = {card for deck in history.state.decks for card in deck}
    unseen = in_decks | _unseen_reserves(history, seat)
    for _attempt in range(_MAX_ATTEMPTS):
        new_deal = _shuffle(deal, unseen, chance)
        try:
            return new_deal, History.begin(rules, players, new_deal).replay(entries)
        except BrokenHistory:
            continue  # a rival once had to pass, and could have bought the card that they now hold
    new_deal = _shuffle(deal, in_decks, chance)
    return new_deal, History.begin(rules, players, new_deal).replay(entries)


def _unseen_reserves(history: History, seat: int) -> set[int]:
    """Return the cards that the seat's rivals drew blind and have not bought. A rival who has left counts too."""
    states = [history.states[number] for number in history.standing()]
    drawn = {card for state in states for owner, hand in enumerate(state.hands) if owner != seat for card in hand.blind}
    return drawn - {card for hand in history.state.hands for card in hand.cards}


def _shuffle(deal: Deal, cards: Collection[int], chance: Random) -> Deal:
    """Shuffle these cards among their own places in the decks."""
    decks = []
    for deck in deal.decks:
        loose = [card for card in deck if card in cards]
        chance.shuffle(loose)
        decks.append(tuple(loose.pop() if card in cards else card for card in deck))
    return replace(deal, decks=tuple(decks))
