"""Tests for the review of a finished game."""

import json
from random import Random

import pytest

from games.bots import review as review_module
from games.bots.greedy import greedy_move
from games.bots.review import review
from games.engine import HOUSE, Close, Deal, History, Resign, Take, Undo, legal_moves, parse, play, winners


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(review_module, "_FIRST_PASS_TOTAL_BUDGET", 10_000)
    monkeypatch.setattr(review_module, "_SECOND_PASS_BUDGET", 1_000)


def review_of(history):
    return review(history, lambda done, total: None)


@pytest.fixture(scope="module")
def last_turn_blunder():
    """Return a game just before its last turn, which seat 1 can win, and a move that loses it instead."""
    for seed in range(200):
        history = History.begin(HOUSE, 2, Deal.shuffled(HOUSE, 2, Random(seed)))
        while not history.state.over:
            history = history.then(greedy_move(history.view(history.state.mover)))
        before = history.until(history.position - 1)
        takes = [move for move in legal_moves(before.state) if isinstance(move, Take)]
        if winners(history.state) == (1,) and takes and winners(play(before.state, takes[0])) == (0,):
            return before, takes[0]
    raise AssertionError("no game was that close")


def test_the_turn_that_threw_the_game_comes_first_with_the_winning_move(last_turn_blunder):
    before, blunder = last_turn_blunder
    turn = review_of(before.then(blunder)).turns[0]
    assert (turn.number, turn.seat, turn.played) == (before.position + 1, 1, str(blunder))
    assert turn.loss > 0.9
    assert winners(before.then(turn.better).state) == (1,)


def test_a_move_that_was_taken_back_is_not_judged():
    history = History.begin(HOUSE, 2, Deal.shuffled(HOUSE, 2, Random(1))).then("reserve deck 3")
    undone = review_of(history.replay([Undo(0), Resign(1)]))
    assert review_of(history.then(Resign(1))).turns
    assert not undone.turns
    assert undone.chances[2] == undone.chances[0]


def test_a_review_covers_every_position_and_offers_legal_moves(games):
    history = next(game for game in games if len(game.state.playing) < len(game.state.hands))
    steps = []
    found = review(history, lambda done, total: steps.append((done, total)))
    assert [done for done, _ in steps] == sorted({done for done, _ in steps})
    assert steps[-1][0] == steps[-1][1] == steps[0][1]
    for state, chances in zip(history.states, found.chances, strict=True):
        assert sum(chances) == pytest.approx(1, abs=0.003)
        assert all(chances[seat] == 0 for seat, hand in enumerate(state.hands) if hand.out)
    assert tuple(seat for seat, chance in enumerate(found.chances[-1]) if chance) == winners(history.state)
    assert len(found.turns) == 3
    for turn in found.turns:
        assert (turn.seat, turn.played) == (history.actor(turn.number), str(history.entries[turn.number - 1]))
        assert parse(turn.better) in legal_moves(history.states[turn.number - 1])
    data = json.loads(json.dumps(found.to_data()))
    assert data == found.to_data()
    assert list(data["turns"][0]) == ["number", "seat", "played", "better", "loss"]


def test_a_move_is_judged_without_the_cards_that_it_turned_up():
    deal = Deal.shuffled(HOUSE, 2, Random(1))
    other = Deal(tuple(deck[:4] + deck[:3:-1] for deck in deal.decks), deal.nobles)
    first, second = (
        review_of(History.begin(HOUSE, 2, dealt).replay(["reserve deck 3", Resign(1)])).turns for dealt in (deal, other)
    )
    assert first == second != ()


def test_a_game_closed_before_any_move_has_no_turns_and_no_winner():
    found = review_of(History.begin(HOUSE, 3, Deal.shuffled(HOUSE, 3, Random(1))).then(Close()))
    assert (found.turns, found.chances[-1]) == ((), (0, 0, 0))


def test_a_game_that_goes_on_is_refused(games):
    with pytest.raises(ValueError, match="finished"):
        review_of(games[0].until(10))
