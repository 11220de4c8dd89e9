"""Tests for the greedy baseline bot."""

from games.bots.greedy import greedy_move
from games.engine import RED, Buy, Hand, Take, view
from tests.support.positions import WITH_POSTS, gems, position

TABLE = (6, 9, 17, 31, 43, 49, 55, 61, 74, 78, 82, 86)


def test_it_buys_the_affordable_card_with_the_most_points(arrange):
    state = arrange((Hand(tokens=(3, 0, 0, 4, 0, 1)), Hand()), TABLE)
    assert greedy_move(view(state, 0)) == Buy(43)


def test_otherwise_it_takes_tokens_toward_the_nearest_card(arrange):
    state = arrange((Hand(bonuses=(0, 0, 0, 1, 0, 0)), Hand()), TABLE)
    move = greedy_move(view(state, 0))
    assert isinstance(move, Take)
    assert move.tokens[RED] == 2


def test_its_token_after_a_purchase_goes_toward_the_nearest_card():
    state = position(WITH_POSTS, bonuses="white red red red", table=(17, 0, 0, 0, 61, 0, 0, 0, 78, 0, 0, 0))
    assert greedy_move(view(state, 0)) == Buy(17, taken=gems("black"))


def test_it_keeps_a_token_that_its_gold_can_pay_for_too():
    state = position(WITH_POSTS, bonuses="blue blue blue black", tokens="red red gold", table=(17, *[0] * 11))
    assert greedy_move(view(state, 0)) == Buy(17, gems("red gold"))
