"""Tests that each bot level plays legally, repeatably and sensibly, without using hidden cards."""

import os
import subprocess
import sys
from random import Random

import pytest

from games.bots import LEVELS, choose, levels
from games.engine import CARDS, CLASSIC, Buy, Hand, Illegal, Pass, Reserve, legal_moves, play, view, winners
from games.engine.cards import DECKS

TABLE = (6, 9, 17, 31, 43, 49, 55, 61, 74, 78, 82, 86)


@pytest.fixture
def quick_searches(monkeypatch):
    monkeypatch.setitem(levels.SEARCH_BUDGETS, "hard", 800)
    monkeypatch.setattr(levels, "MASTER_SIMULATIONS", 200)


def with_hidden_cards_reordered(state, rng):
    """Reshuffle every card that the mover cannot see: the decks, and what rivals reserved from them."""
    rivals = [hand for seat, hand in enumerate(state.hands) if seat != state.mover]
    swap = {}
    for level, deck in enumerate(state.decks, 1):
        hidden = [*deck, *(card for hand in rivals for card in hand.blind if CARDS[card].level == level)]
        swap.update(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(hand._replace(reserved=swapped(hand.reserved), blind=swapped(hand.blind)) for hand in state.hands)
    return state._replace(decks=tuple(map(swapped, state.decks)), hands=hands)


@pytest.mark.parametrize("level", LEVELS)
def test_every_move_is_legal_and_canonical(states, level, quick_searches):
    for seed, state in enumerate(Random(level).sample(states, 100)):
        assert choose(view(state, state.mover), level, seed) in legal_moves(state)


@pytest.mark.parametrize("level", LEVELS)
def test_reordering_the_hidden_cards_never_changes_a_move(states, level, quick_searches):
    rng = Random(level)
    for seed, state in enumerate(rng.sample(states, 25)):
        other = with_hidden_cards_reordered(state, rng)
        assert other != state
        assert choose(view(other, other.mover), level, seed) == choose(view(state, state.mover), level, seed)


def test_other_processes_choose_the_same_moves(opening):
    script = (
        "from random import Random; from games.bots import *; from games.engine import *;"
        "seen = view(start(HOUSE, 2, Deal.shuffled(HOUSE, 2, Random(1))), 0);"
        "print([str(choose(seen, level, 7)) for level in LEVELS])"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "123", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == str([str(choose(view(opening, 0), level, 7)) for level in LEVELS])


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_passes_when_it_must(stuck, level):
    assert choose(view(stuck, 0), level, 1) == Pass()


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_a_full_hand_and_no_tokens_to_take_reserves(arrange, level, quick_searches):
    tokens = (2, 2, 2, 2, 2, 0)
    state = arrange((Hand(tokens=tokens, reserved=(72, 77, 80, 84, 88, 90)), Hand(tokens=tokens)), TABLE)
    assert choose(view(state, 0), level, 1) in legal_moves(state)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_copes_with_every_deck_reserved(arrange, level, quick_searches):
    rest = tuple(card for deck in DECKS for card in deck if card not in TABLE)
    hands = (Hand(tokens=(1, 1, 1, 1, 1, 3), reserved=rest[::2]), Hand(reserved=rest[1::2], blind=rest[1::2]))
    state = arrange(hands, TABLE)
    assert state.decks == ((), (), ())
    for _ in range(4):
        state = play(state, move := choose(view(state, state.mover), level, 1))
        assert not isinstance(move, Reserve)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_a_win_that_is_there(arrange, level):
    hands = (Hand(bonuses=(2, 2, 2, 2, 2, 0), points=12), Hand((0, 0, 0, 3, 0, 0), (1, 1, 1, 2, 1, 0), points=13))
    state = arrange(hands, TABLE, mover=1)
    assert winners(play(state, choose(view(state, 1), level, 1))) == (1,)


@pytest.mark.parametrize("level", ["medium", "hard", "master"])
def test_a_bot_reserves_the_card_that_would_win_for_its_rival(arrange, level):
    hands = (
        Hand((1, 0, 1, 0, 1, 0), (2, 2, 2, 1, 2, 0), points=11),
        Hand((0, 0, 0, 3, 0, 0), (0, 0, 0, 2, 0, 0), points=13),
    )
    state = arrange(hands, (2, 13, 20, 27, *TABLE[4:]), rules=CLASSIC)
    assert choose(view(state, 0), level, 1) == Reserve(43)


def test_a_bot_hurries_a_game_that_has_gone_on_too_long(arrange):
    state = arrange((Hand(tokens=(3, 0, 0, 0, 0, 0)), Hand()), TABLE, round=100)
    assert {choose(view(state, 0), level, 1) for level in LEVELS} == {Buy(31)}


def test_an_unknown_level_is_refused(opening):
    with pytest.raises(ValueError, match="easy, medium, hard or master, not 'expert'"):
        choose(view(opening, 0), "expert", 1)


def test_a_finished_game_has_no_move(games):
    with pytest.raises(Illegal):
        choose(games[0].view(0), "medium", 1)
