"""Positions in a few readable words: `position(tokens="red red gold", bonuses="blue blue")`."""

from random import Random

from games.engine import GEM_NAMES, HOUSE, Deal, Hand, History, legal_moves, pile, start
from games.engine.cards import DECKS


def gems(words):
    return pile(GEM_NAMES.index(word) for word in words.split())


def position(rules=HOUSE, players=2, *, tokens="", bonuses="", reserved=(), points=0, bank=None, nobles=None, **loaded):
    """Seat 0 is to move. The decks are in order, so 1-4, 41-44 and 71-74 are face up."""
    state = start(rules, players, Deal(DECKS, tuple(range(1, rules.nobles_for(players) + 1))))
    hand = Hand(gems(tokens), gems(bonuses), reserved=tuple(reserved), points=points)
    state = state._replace(hands=(hand, *state.hands[1:]), nobles=nobles or state.nobles, **loaded)
    return state if bank is None else state._replace(bank=gems(bank))


def random_game(seed, rules, players, turns):
    """A seeded game whose players buy when they can, so that it reaches nobles and the end."""
    chance = Random(seed)
    history = History.begin(rules, players, Deal.shuffled(rules, players, chance))
    while history.position < turns and not history.state.over:
        moves = legal_moves(history.state)
        buys = [move for move in moves if str(move).startswith("buy")]
        history = history.then(chance.choice(buys if buys and chance.random() < 0.9 else moves))
    return history
