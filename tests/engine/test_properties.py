"""Property tests on random games: conservation, legal moves, notation, and hidden cards staying hidden."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    CARDS,
    CLASSIC,
    HOUSE,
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
)
from games.engine.history import History
from games.engine.lexer import might_be_move
from games.engine.rules import canonical
from games.engine.vocabulary import VOCABULARIES
from games.text.refusals import explain_in_one_line
from tests.support.positions import random_game

games = st.builds(
    random_game, st.integers(0, 10**6), st.sampled_from([HOUSE, CLASSIC]), st.integers(2, 4), st.integers(0, 150)
)


def piles(sizes):
    return [pile(gems) for size in sizes for gems in combinations_with_replacement(range(6), size)]


@given(games)
def test_tokens_cards_and_nobles_are_conserved(history):
    first = history.states[0]
    for state in history.states:
        held = [state.bank, *(hand.tokens for hand in state.hands)]
        assert tuple(map(sum, zip(*held, strict=True))) == first.bank
        assert min(map(min, held)) >= 0 and max(map(sum, held[1:])) <= 10
        places = [state.table, *state.decks, *(hand.cards + hand.reserved for hand in state.hands)]
        assert sorted(card for place in places for card in place if card) == sorted(CARDS)
        assert sorted(sum((hand.nobles for hand in state.hands), state.nobles)) == sorted(first.nobles)


@settings(max_examples=25)
@given(games)
def test_every_listed_move_is_accepted_and_every_other_refused(history):
    state = history.state
    listed = legal_moves(state)
    excess = sum(state.hands[state.mover].tokens) - 10
    tries = [Pass(), *(Buy(card) for card in range(92))]
    tries += [
        Buy(move.card, paid)
        for move in listed
        if isinstance(move, Buy) and not move.payment
        for paid in piles(range(1, 8))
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


@given(games)
def test_notation_round_trips_in_every_language(history):
    for move in (*history.entries, *legal_moves(history.state)):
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


@given(games, st.integers(0, 99))
def test_a_view_never_depends_on_a_card_hidden_from_it(history, seed):
    for state in history.states[:-1][::9]:
        for seat in (None, *range(len(state.hands))):
            assert view(reshuffled(state, seat, Random(seed)), seat) == view(state, seat)
        assert legal_moves(view(state, state.mover)) == legal_moves(state)


@settings(max_examples=10)
@given(games, st.integers(0, 99))
def test_a_refusal_never_depends_on_a_hidden_card(history, seed):
    def answers(state):
        for text in (f"{verb} {card}" for verb in ("buy", "reserve") for card in CARDS):
            try:
                yield History((), (state,)).check(text)
            except Refusal as refusal:
                yield explain_in_one_line(refusal)

    state = history.state
    assert list(answers(reshuffled(state, state.mover, Random(seed)))) == list(answers(state))
