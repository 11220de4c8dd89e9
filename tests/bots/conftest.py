"""Fixtures for the bot tests: random whole games, their positions, and hand-built positions."""

from random import Random

import pytest

from games.bots.greedy import greedy_move
from games.engine import CLASSIC, HOUSE, Deal, Hand, History, Resign, RuleSet
from games.engine.cards import DECKS
from games.engine.gems import minus
from games.engine.legal import base_moves, completions
from games.engine.modules import MODULES

CUSTOM = RuleSet(nobles_dealt=10, reserve_limit=1, gold_limit=1, nobles_come_together=False, ties_are_shared=True)


def play_random_game(rules, players, seed):
    """Play a whole game with half its moves made at random, in which a seat may resign."""
    rng = Random(seed)
    history = History.begin(rules, players, Deal.shuffled(rules, players, rng))
    while not (state := history.state).over:
        if len(state.playing) > 2 and rng.random() < 0.005:
            history = history.then(Resign(rng.choice(state.playing)))
        elif rng.random() < 0.5:
            history = history.then(rng.choice(completions(state, rng.choice(base_moves(state)))))
        else:
            history = history.then(greedy_move(history.view(state.mover)))
    return history


@pytest.fixture(scope="session")
def games():
    setups = [(rules, players) for rules in (HOUSE, CLASSIC, CUSTOM) for players in (2, 3, 4)]
    return [play_random_game(rules, players, seed) for seed, (rules, players) in enumerate(setups)]


@pytest.fixture(scope="session")
def states(games):
    return [state for game in games for state in game.states if not state.over]


@pytest.fixture(scope="session")
def games_with_modules():
    setups = [(HOUSE, 2), (CLASSIC, 3), (CUSTOM, 4)]
    return [
        play_random_game(rules.with_module(module), players, seed)
        for module in MODULES
        for seed, (rules, players) in enumerate(setups)
    ]


@pytest.fixture(scope="session")
def states_with_modules(games_with_modules):
    """Return the positions of each game's second half, where posts are open and cities near."""
    return [state for game in games_with_modules for state in game.states[game.position // 2 : -1]]


@pytest.fixture
def opening():
    return History.begin(HOUSE, 2, Deal.shuffled(HOUSE, 2, Random(1))).state


@pytest.fixture
def arrange(opening):
    """Return a function that builds a two-player position from hands and a table; the bank and decks hold the rest."""

    def arranged(hands, table, **changes):
        placed = {*table, *(card for hand in hands for card in hand.cards + hand.reserved)}
        decks = tuple(tuple(card for card in deck if card not in placed) for deck in DECKS)
        bank = minus(minus(opening.bank, hands[0].tokens), hands[1].tokens)
        return opening._replace(hands=hands, table=table, decks=decks, bank=bank)._replace(**changes)

    return arranged


@pytest.fixture
def stuck(arrange):
    """Return a position in which seat 0 can only pass."""
    hands = (Hand(tokens=(2, 2, 2, 2, 2, 0), reserved=(72, 77, 80)), Hand(tokens=(2, 2, 2, 2, 2, 0)))
    return arrange(hands, (6, 9, 17, 31, 43, 49, 55, 61, 74, 78, 82, 86), rules=CLASSIC)
