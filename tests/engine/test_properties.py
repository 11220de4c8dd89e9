"""Property tests on random games: conservation, legal moves, notation, and hidden cards staying hidden."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    CARDS,
    CLASSIC,
    HOUSE,
    NOBLES,
    Buy,
    Pass,
    Refusal,
    Reserve,
    ReserveDeck,
    Take,
    legal_moves,
    parse,
    pile,
    play,
    spell,
    view,
    winners,
)
from games.engine.gems import excess_over
from games.engine.history import History
from games.engine.lexer import might_be_move
from games.engine.modules import MODULES
from games.engine.modules.posts import points_of
from games.engine.rules import canonical
from games.engine.vocabulary import VOCABULARIES
from games.text.refusals import explain_in_one_line
from tests.support.positions import random_game

under_each_module = pytest.mark.parametrize("module", [None, *MODULES])


def games(module, turns=None):
    rules = st.sampled_from([HOUSE.with_module(module), CLASSIC.with_module(module)])
    first = 30 if module else 0  # a module changes little before the first cards
    turns = st.just(turns) if turns else st.integers(first, 150)
    return st.builds(random_game, st.integers(0, 10**6), rules, st.integers(2, 4), turns)


def with_powers(state, rng):
    """Return the position with more cards and gold for the mover, since random play seldom has every power."""
    hand = state.hands[state.mover]
    bonuses = tuple(map(max, hand.bonuses, (rng.choice((1, 2)), rng.choice((0, 3)), 0, rng.choice((0, 3)), 1, 0)))
    gold = min(rng.randint(0, 3), 10 - sum(hand.tokens))
    hand = hand._replace(bonuses=bonuses, tokens=(*hand.tokens[:5], hand.tokens[5] + gold))
    return state._replace(hands=(*state.hands[: state.mover], hand, *state.hands[state.mover + 1 :]))


def piles(sizes):
    return [pile(gems) for size in sizes for gems in combinations_with_replacement(range(6), size)]


@under_each_module
@settings(max_examples=20)
@given(data=st.data())
def test_every_game_ends_with_a_winner_whose_points_add_up(module, data):
    state = data.draw(games(module, 4 * 240)).state
    assert state.over and winners(state)
    for seat, hand in enumerate(state.hands):
        earned = [*(CARDS[card].points for card in hand.cards), *(NOBLES[noble].points for noble in hand.nobles)]
        assert hand.points == sum(earned) + (points_of(state.met(seat)) if module == "posts" else 0)
        if module == "cities" and state.met(seat):
            assert all(state.met(winner) and state.points[winner] >= hand.points for winner in winners(state))


@under_each_module
@settings(max_examples=30)
@given(data=st.data())
def test_tokens_cards_and_nobles_are_conserved(module, data):
    history = data.draw(games(module))
    first = history.states[0]
    for state in history.states:
        held = [state.bank, *(hand.tokens for hand in state.hands)]
        assert tuple(map(sum, zip(*held, strict=True))) == first.bank
        assert min(map(min, held)) >= 0 and max(map(sum, held[1:])) <= 10
        places = [state.table, *state.decks, *(hand.cards + hand.reserved for hand in state.hands)]
        assert sorted(card for place in places for card in place if card) == sorted(CARDS)
        assert sorted(sum((hand.nobles for hand in state.hands), state.nobles)) == sorted(first.nobles)


@under_each_module
@settings(max_examples=15)
@given(data=st.data())
def test_every_listed_move_is_accepted_and_every_other_refused(module, data):
    history = data.draw(games(module))
    check_listed_moves(history.states[-2] if module else history.state)


def test_moves_with_the_powers_of_posts_are_listed_and_accepted_alike():
    rng = Random(1)
    for seed in range(12):
        history = random_game(seed, rng.choice((HOUSE, CLASSIC)).with_module("posts"), 2 + seed % 3, 20 + 2 * seed)
        check_listed_moves(with_powers(history.state, rng))


def check_listed_moves(state):
    listed = legal_moves(state)
    excess = sum(state.hands[state.mover].tokens) - 10
    tries = [Pass(), *(Buy(card) for card in range(92))]
    held = state.hands[state.mover].tokens
    payments = [None, *(paid for paid in piles(range(1, 8)) if sum(excess_over(paid, held)) <= 1)]
    extras = [(taken, back) for taken in piles((0, 1)) for back in piles((0, 1) if excess == 0 else (0,))]
    tries += [
        Buy(card, paid, None, *extra)
        for card in {move.card for move in listed if isinstance(move, Buy)}
        for paid in payments
        for extra in (extras if paid is None or state.rules.module == "posts" else extras[:1])
    ]
    tries += [
        Take(taken, back)
        for taken in piles(range(5))
        for back in piles({0, 1, max(0, excess + sum(taken))} & {0, 1, 2, 3})
    ]
    tries += [Reserve(card, back) for card in range(92) for back in piles((0, 1))]
    tries += [ReserveDeck(level, back) for level in range(5) for back in piles((0, 1, 2))]
    nobles = (None, *state.nobles) if any(move.noble for move in listed) else (None,)
    accepted = set()
    for move in (replace(move, noble=noble) for move in tries for noble in nobles):
        with suppress(Refusal):
            play(state, move)
            accepted.add(canonical(state, move))
    assert Counter(listed) == Counter(accepted)
    assert bool(listed) != state.over


@under_each_module
@settings(max_examples=25)
@given(data=st.data())
def test_notation_round_trips_in_every_language(module, data):
    history = data.draw(games(module))
    for move in (*history.entries, *legal_moves(with_powers(history.state, Random(history.position)))):
        for language in VOCABULARIES:
            assert parse(spell(move, language)) == move
            assert might_be_move(spell(move, language))


def reshuffled(state, seat, rng):
    """Return a position that looks the same to `seat`, with the cards hidden from it shuffled within each level."""
    rivals = [hand for number, hand in enumerate(state.hands) if number != seat]
    swap = {}
    for level, deck in enumerate(state.decks, 1):
        hidden = [*deck, *(card for hand in rivals for card in hand.blind if CARDS[card].level == level)]
        swap |= dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(hand._replace(reserved=swapped(hand.reserved), blind=swapped(hand.blind)) for hand in state.hands)
    return state._replace(decks=tuple(map(swapped, state.decks)), hands=hands)


@under_each_module
@settings(max_examples=25)
@given(data=st.data(), seed=st.integers(0, 99))
def test_a_view_never_depends_on_a_card_hidden_from_it(module, data, seed):
    history = data.draw(games(module))
    for state in history.states[:-1][::9]:
        for seat in (None, *range(len(state.hands))):
            assert view(reshuffled(state, seat, Random(seed)), seat) == view(state, seat)
        assert legal_moves(view(state, state.mover)) == legal_moves(state)


@under_each_module
@settings(max_examples=5)
@given(data=st.data(), seed=st.integers(0, 99))
def test_a_refusal_never_depends_on_a_hidden_card(module, data, seed):
    def answers(state):
        for text in (f"{verb} {card}" for verb in ("buy", "reserve") for card in CARDS):
            try:
                yield History((), (state,)).check(text)
            except Refusal as refusal:
                yield explain_in_one_line(refusal)

    state = data.draw(games(module)).state
    assert list(answers(reshuffled(state, state.mover, Random(seed)))) == list(answers(state))
