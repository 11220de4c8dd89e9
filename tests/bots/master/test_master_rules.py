"""Holds the master's own model of the rules to the engine. The functions run here as plain Python."""

from random import Random

import numpy as np
import pytest

from games.bots.master import board as b
from games.bots.master.feature_numbers import MAX_FEATURES
from games.bots.master.features import list_features
from games.bots.master.listing import MAX_MOVES, list_moves
from games.bots.master.move_codes import decode, encode
from games.bots.master.network import trained_network
from games.bots.master.outputs import module_trait, move_traits
from games.bots.master.rules import OUTLOOK_SIZE, make_move, score_ending, turn_up
from games.engine import (
    CARDS,
    GOLD,
    Buy,
    Hand,
    Move,
    Pass,
    Take,
    View,
    legal_moves,
    play,
    view,
    winners,
)
from games.engine.gems import minus
from games.engine.prices import thrifty_payment, usual_payment
from games.engine.state import ROUND_LIMIT


def board_of(state):
    return b.board_of(state).astype(np.int64)  # compiled code widens the same way


def listed(board):
    moves = np.zeros(MAX_MOVES, np.int64)
    return moves[: list_moves(board, moves)].tolist()


def after(board, code):
    board = board.copy()
    make_move(board, code)
    return board


def is_ordinary(seen, move):
    """Tell whether a move pays the least, and gives back at most one token, neither gold nor for an extra token."""
    hand = seen.hands[seen.mover]
    if isinstance(move, Buy):
        paid = move.payment or usual_payment(hand, move.card, seen.rules)
        return paid == thrifty_payment(hand, move.card, seen.rules) and not any(move.returned)
    if isinstance(move, Take) and {1, 2} <= set(move.tokens):
        return not any(move.returned)
    change = minus(play(seen, move).hands[seen.mover].tokens, seen.hands[seen.mover].tokens)
    gave_back = -sum(count for count in change if count < 0)
    return isinstance(move, Pass) or (gave_back <= 1 and not move.returned[GOLD])


@pytest.fixture(scope="module")
def views(states, states_with_modules):
    chosen = Random(1).sample(states, 100) + Random(1).sample(states_with_modules, 140)
    Random(1).shuffle(chosen)
    return [view(state, state.mover) for state in chosen]


def test_any_legal_move_leads_where_the_engine_leads(views):
    rng = Random(2)
    for seen in views:
        board, moves = board_of(seen), legal_moves(seen)
        for move in rng.sample(moves, min(len(moves), 8)):
            assert after(board, encode(seen, move)).tolist() == board_of(View(play(seen, move))).tolist(), move


def test_whole_games_end_when_and_as_the_engine_ends_them(games, games_with_modules):
    for history in games + games_with_modules:
        turns = [turn for turn in zip(history.states, history.entries, strict=False) if isinstance(turn[1], Move)]
        for state, move in turns[-6:]:
            seen = view(state, state.mover)
            board = after(board_of(seen), encode(seen, move))
            assert board.tolist() == board_of(View(play(seen, move))).tolist()
        outlook, won = np.zeros(OUTLOOK_SIZE, np.float32), winners(history.state)
        score_ending(board, outlook)
        shares = [(seat in won) / len(won) for seat in history.state.playing]
        assert outlook[: len(shares)].tolist() == pytest.approx(shares)


def test_the_listed_moves_are_the_ordinary_legal_ones(views):
    for seen in views[:120]:
        board = board_of(seen)
        codes = listed(board)
        ordinary = {encode(seen, move) % (1 << 37) for move in legal_moves(seen) if is_ordinary(seen, move)}
        assert sorted(codes) == sorted(ordinary)
        for code in codes[::5]:
            reached = after(board, code)
            move = decode(seen, code, int(reached[b.NOBLES_LEFT]))
            assert board_of(View(play(seen, move))).tolist() == reached.tolist()


def test_a_seat_that_can_do_nothing_passes_and_all_passing_ends_the_game(stuck):
    seen = view(stuck._replace(passes=1), 0)
    assert listed(board_of(seen)) == [encode(seen, Pass())]
    assert after(board_of(seen), encode(seen, Pass()))[b.OVER]


def test_the_game_ends_at_the_round_limit(opening):
    seen = view(opening._replace(round=ROUND_LIMIT, mover=1), 1)
    assert after(board_of(seen), encode(seen, Take((1, 1, 1, 0, 0, 0))))[b.OVER]


def test_of_two_nobles_the_search_takes_the_one_that_a_rival_is_nearer_to(stuck):
    hands = (Hand(bonuses=(4, 4, 4, 0, 0, 0)), Hand(bonuses=(0, 3, 3, 0, 0, 0)))
    seen = view(stuck._replace(hands=hands, nobles=(10, 5, 1), bank=(4, 4, 4, 4, 4, 5)), 0)
    code = listed(board_of(seen))[0]
    assert decode(seen, code, int(after(board_of(seen), code)[b.NOBLES_LEFT])).noble == 5


def test_draws_run_through_every_unseen_card_of_the_level(views):
    for seen in views[:20]:
        card = next(card for card in seen.table if card)
        level = CARDS[card].level
        hidden = View(seen._replace(table=tuple(-level if each == card else each for each in seen.table)))
        before = board_of(hidden)
        unseen = [n for n in CARDS if CARDS[n].level == level and before[b.PLACES + n] == b.UNSEEN]
        turned_up = []
        for draw in range(len(unseen)):
            board = before.copy()
            assert turn_up(board, 7, draw) == len(unseen)
            turned_up += np.flatnonzero(board[b.PLACES :] != before[b.PLACES :]).tolist()
        assert sorted(turned_up) == unseen


def test_features_and_traits_stay_within_the_network(views, arrange):
    hoarder = Hand(tokens=(2, 2, 2, 2, 0, 2), bonuses=(9, 9, 9, 9, 9, 0), points=30, reserved=tuple(range(13, 71)))
    crowded = view(arrange((hoarder, Hand()), (1, 2, 3, 4, 0, 0, 0, 0, 71, 72, 73, 74), nobles=()), 0)
    for seen in [*views, crowded]:
        board, found = board_of(seen), np.zeros(MAX_FEATURES, np.int16)
        count = list_features(board, found)
        assert count < MAX_FEATURES
        network = trained_network(seen.rules.module)
        assert 0 <= found.min() <= found.max() < len(network.features) - 1
        traits = [trait for code in listed(board) for trait in move_traits(board, code)]
        traits += [module_trait(board, code) for code in listed(board) if seen.rules.module]
        assert OUTLOOK_SIZE <= min(traits) <= max(traits) < network.outputs.shape[1]
