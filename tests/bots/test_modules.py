"""Tests that the easy, medium and hard bots play for a module's goal, and use its powers."""

from random import Random

import pytest

from games.bots import choose, levels
from games.bots.candidates import candidate_moves
from games.bots.evaluation import trained_evaluation
from games.bots.modules import model_of
from games.bots.position import position_of
from games.engine import CARDS, Buy, Hand, Reserve, legal_moves, play, view, winners
from games.engine.gems import COLOURS, pile, plus
from games.engine.modules import module_of
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position

QUICK_LEVELS = ("easy", "medium", "hard")
TABLE = (6, 9, 17, 31, 43, 49, 55, 61, 74, 78, 82, 86)


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    monkeypatch.setitem(levels.SEARCH_BUDGETS, "hard", 600)


def with_rival(state, **hand):
    return state._replace(hands=(state.hands[0], Hand(**hand)))


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_every_move_is_legal_and_canonical(states_with_modules, level):
    for seed, state in enumerate(Random(level).sample(states_with_modules, 40)):
        assert choose(view(state, state.mover), level, seed) in legal_moves(state)


def test_progress_is_15_exactly_when_the_goal_is_reached(games_with_modules):
    for game in games_with_modules:
        model = model_of(game.state.rules)
        for hand in {hand for state in game.states for hand in state.hands}:
            assert (model.progress(hand) >= 15) == model.module.reached_goal(hand)


def test_the_points_that_a_card_needs_to_reach_the_goal_are_the_engines(states_with_modules):
    reached = 0
    for state in states_with_modules[::4]:
        hand, module = state.hands[state.mover], module_of(state.rules)
        needed = model_of(state.rules).prospects(hand, [0] * 5).points_needed
        for gem in COLOURS:
            for points in range(6):
                bought = hand._replace(bonuses=plus(hand.bonuses, pile([gem])), points=hand.points + points)
                assert module.reached_goal(module.end_turn(hand, bought)) == (points >= needed[gem])
                reached += points >= needed[gem]
    assert reached > 100


def test_a_seat_one_card_from_a_city_is_ahead_of_one_with_more_points():
    state = position(WITH_CITIES, bonuses="red " * 5 + "white green", points=12, cities=(3, 7, 10), table=TABLE)
    state = with_rival(state, bonuses=gems("black " * 2 + "white " * 2), points=18)
    assert trained_evaluation("cities").chances(position_of(view(state, 0)))[0] > 0.7


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_a_bot_buys_the_card_that_meets_a_city_and_not_the_one_that_makes_15_points(level):
    bonuses = "red " * 5 + "white " * 3
    state = position(WITH_CITIES, bonuses=bonuses, points=13, cities=(3, 7, 10), table=TABLE)
    state = with_rival(state, bonuses=gems("black " * 5 + "blue " * 2), points=10)
    assert {Buy(31), Buy(43)} <= set(legal_moves(state))
    assert choose(view(state, 0), level, 1) == Buy(31)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_reserves_the_card_with_which_its_rival_would_meet_a_city(level):
    state = position(WITH_CITIES, bonuses="green " * 2 + "blue " * 2, points=10, cities=(3, 7, 10), table=TABLE)
    state = with_rival(state, bonuses=gems("black " * 5 + "red " * 5), points=10)
    assert choose(view(state, 0), level, 1) == Reserve(61)


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_a_bot_takes_a_win_by_the_points_of_posts(level):
    table = (*TABLE[:3], 33, *TABLE[4:])
    hand = Hand(CARDS[33].cost, gems("white white black black"), points=13)
    state = position(WITH_POSTS, table=table, mover=1, points=12)
    state = state._replace(hands=(state.hands[0], hand))
    assert winners(play(state, choose(view(state, 1), level, 1))) == (1,)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_takes_the_extra_token_that_it_needs_to_win(level):
    bonuses, tokens = "white red red red", "red red black black black black"
    state = position(WITH_POSTS, bonuses=bonuses, tokens=tokens, reserved=(61,), points=11, table=TABLE)
    state = with_rival(state, bonuses=gems("blue blue green green"), points=11)
    assert choose(view(state, 0), level, 1) == Buy(43, taken=gems("black"))


def test_a_bot_keeps_a_token_that_its_gold_can_pay_for_too():
    state = position(WITH_POSTS, bonuses="blue blue blue black", tokens="red red gold", table=TABLE)
    purchases = [move for move in candidate_moves(view(state, 0)) if isinstance(move, Buy) and move.card == 17]
    assert purchases == [Buy(17, gems("red gold"))]
