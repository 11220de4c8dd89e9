"""Tests for the search's guesses at hidden cards."""

from random import Random

from games.bots.position import hides_cards, position_of, random_deck_order, reveal
from games.engine import CARDS, view


def test_a_guess_fills_each_hidden_place_with_an_unseen_card_of_its_level(states):
    rng, tried = Random(1), 0
    for state in states[::5]:
        seen = view(state, state.mover)
        position = position_of(seen)
        known = reveal(position, random_deck_order(rng))
        pairs = [
            pair
            for before, after in zip(position.seats, known.seats, strict=True)
            for pair in zip(before.reserved, after.reserved, strict=True)
        ]
        guessed = [card for back, card in pairs if back < 0]
        visible = {*seen.table, *(card for hand in seen.hands for card in hand.cards + hand.reserved)}
        assert all(card == back or CARDS[card].level == -back for back, card in pairs)
        assert len(set(guessed) - visible) == len(guessed)
        assert not hides_cards(known)
        tried += hides_cards(position)
    assert tried > 20
