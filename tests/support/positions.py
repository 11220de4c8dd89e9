"""Builds game states for tests from a few words: `position(tokens="red red gold", bonuses="blue blue")`."""

from random import Random

from games.engine import GEM_NAMES, HOUSE, Deal, Hand, History, legal_moves, pile, start
from games.engine.cards import DECKS

WITH_CITIES, WITH_POSTS = HOUSE.with_module("cities"), HOUSE.with_module("posts")


def gems(words):
    return pile(GEM_NAMES.index(word) for word in words.split())


def position(
    rules=HOUSE,
    players=2,
    *,
    tokens="",
    bonuses="",
    reserved=(),
    points=0,
    bank=None,
    nobles=None,
    cities=(3, 8, 13),
    **fields,
):
    """Return a state in which seat 0, with this hand, is to move. Cards 1-4, 41-44 and 71-74 are face up."""
    dealt_nobles = tuple(range(1, rules.nobles_for(players) + 1))
    state = start(rules, players, Deal(DECKS, dealt_nobles, cities if rules.module == "cities" else ()))
    hand = Hand(gems(tokens), gems(bonuses), reserved=tuple(reserved), points=points)
    state = state._replace(hands=(hand, *state.hands[1:]), nobles=nobles or state.nobles, **fields)
    return state if bank is None else state._replace(bank=gems(bank))


def random_game(seed, rules, players, turns):
    """Return a seeded random History. Its players usually buy when they can, so that it reaches nobles and the end."""
    rng = Random(seed)
    history = History.begin(rules, players, Deal.shuffled(rules, players, rng))
    while history.position < turns and not history.state.over:
        moves = legal_moves(history.state)
        buys = [move for move in moves if str(move).startswith("buy")]
        history = history.then(rng.choice(buys if buys and rng.random() < 0.9 else moves))
    return history
