"""Tests the rules of Trading Posts: opening them, their points, and their three powers."""

import csv

import pytest

from games.engine import (
    CLASSIC,
    GEM_NAMES,
    HOUSE,
    POSTS,
    Ambiguous,
    Cause,
    Demand,
    History,
    Malformed,
    Refusal,
    parse,
    play,
)
from games.engine.events import event
from games.engine.prices import shortfall, thrifty_payment
from tests.support.cases import CASES
from tests.support.positions import WITH_POSTS, gems, position

POST_1, POST_2, POST_3 = "white red red red", "white white", "blue blue blue black"
EIGHT = "white white white green green green black black"
TEN = EIGHT + " blue blue"


def game(rules=WITH_POSTS, **fields):
    return History((), (position(rules, **fields),))


def refusal_of(history, text):
    with pytest.raises(Refusal) as raised:
        history.then(text)
    return raised.value


def test_the_posts_are_those_of_the_published_table():
    with (CASES / "expansions/posts.csv").open() as file:
        rows = [{key: int(value) for key, value in row.items()} for row in csv.DictReader(file)]
    assert dict(POSTS) == {
        row["id"]: Demand(tuple(row.get(gem, 0) for gem in GEM_NAMES), nobles=row["nobles"]) for row in rows
    }


def test_a_power_begins_on_the_turn_after_its_post_opens():
    history = game(bonuses="red red red", tokens="black")  # card 1 is white
    assert refusal_of(history, "buy 1 take red").cause is Cause.NEEDS_POST
    history = history.then("buy 1")
    assert history.state.met(0) == event(history, 1, None).met == (1,)


def test_points_count_at_once_for_earlier_and_later_posts():
    state = position(WITH_POSTS, bonuses="white black black black red red", points=1)
    assert play(state, parse("buy 1")).points[0] == 2  # post 2 joins post 5
    state = position(WITH_POSTS, bonuses="white white black black", tokens="green green green")
    assert play(state._replace(table=(35, *state.table[1:])), parse("buy 35")).points[0] == 2  # post 5 joins post 2


def test_a_noble_opens_post_4_in_its_own_turn_and_can_end_the_game():
    bonuses = "white white blue blue blue green green green green green red red"
    state = position(WITH_POSTS, bonuses=bonuses, tokens="black", points=7, nobles=(8,))
    after = play(state, parse("buy 1"))
    assert (after.points[0], after.met(0), after.last_round) == (15, (2, 4), True)


@pytest.mark.parametrize(
    ("bonuses", "tokens", "bank", "text", "hand"),
    [
        (POST_1, "black", None, "buy 1 take red", "red"),
        (POST_1, "black", "gold", "buy 1 take black", "black"),  # the token just paid
        (POST_1, "gold", "", "buy 1", ""),  # the bank has none to give
        (POST_1 + " black", TEN, None, "buy 1", TEN),
        (POST_1 + " black", TEN, None, "buy 1 take red return blue", EIGHT + " blue red"),
        (POST_2, "", None, "take red red blue", "red red blue"),
        (POST_2, "", "red red red red gold", "take red red", "red red"),
        (POST_2, EIGHT, None, "take red red", EIGHT + " red red"),
        (POST_2, EIGHT, None, "take red red blue return blue", EIGHT + " red red"),
        (POST_3, "gold gold", None, "buy 1", "gold"),
        (POST_3, "gold gold", None, "buy 1 pay gold gold", ""),
        (POST_3, "red gold", None, "buy 1", ""),
        (POST_3, "red gold", None, "buy 1 pay gold", "red"),
    ],
)
def test_a_move_with_a_power_leaves_this_hand(bonuses, tokens, bank, text, hand):
    assert game(bonuses=bonuses, tokens=tokens, bank=bank).then(text).state.hands[0].tokens == gems(hand)


@pytest.mark.parametrize(
    ("bonuses", "tokens", "bank", "text", "cause"),
    [
        (POST_1, "black", None, "buy 1 take gold", Cause.GOLD_TAKEN),
        (POST_1, "black", "blue", "buy 1 take red", Cause.PILE_EMPTY),
        (POST_1, "black", None, "buy 1 take red return red", Cause.NEEDLESS_RETURN),
        (POST_1, "black", None, "buy 1 take red blue", Cause.MUDDLED),
        (POST_1 + " black", TEN, None, "buy 1 take red", Cause.MUST_RETURN),
        (POST_1, "", None, "take red red blue", Cause.NEEDS_POST),
        (POST_2, "", "red red red blue", "take red red blue", Cause.PILE_LOW),
        (POST_2, "", "red red red red green", "take red red blue", Cause.PILE_EMPTY),
        (POST_2, "", None, "take red red red", Cause.TAKE_SHAPE),
        (POST_2, "", None, "take red red gold", Cause.GOLD_TAKEN),
        (POST_3, "gold gold gold", None, "buy 1 pay gold gold gold", Cause.WRONG_PAYMENT),
        (POST_3, "green gold", None, "buy 3", Cause.CANNOT_AFFORD),  # one gold is not shared by two colours
    ],
)
def test_a_wrong_use_of_a_power_is_refused_with_legal_moves_to_offer(bonuses, tokens, bank, text, cause):
    history = game(bonuses=bonuses, tokens=tokens, bank=bank)
    refusal = refusal_of(history, text)
    assert refusal.cause is cause
    assert [history.check(str(move)) for move in refusal.likely] == list(refusal.likely) != []


@pytest.mark.parametrize(
    ("bonuses", "text", "choices"),
    [
        (POST_1, "buy 1", [f"buy 1 take {gem}" for gem in GEM_NAMES[:5]]),
        (POST_1, "buy 1 pay black", [f"buy 1 take {gem}" for gem in GEM_NAMES[:5]]),
        (POST_1, "buy 1 pay gold", [f"buy 1 pay gold take {gem}" for gem in GEM_NAMES[:5]]),
        (POST_2, "take white white", [f"take white white {gem}" for gem in GEM_NAMES[1:5]]),
    ],
)
def test_a_token_that_is_left_out_is_asked_for_with_every_choice(bonuses, text, choices):
    refusal = refusal_of(game(bonuses=bonuses, tokens="black gold"), text)
    assert (type(refusal), refusal.cause) == (Ambiguous, Cause.WHICH_EXTRA_TOKEN)
    assert sorted(map(str, refusal.likely)) == sorted(choices)


def test_the_longest_move_keeps_its_canonical_spelling():
    text = "buy 17 pay red gold take red return white noble 7"
    assert str(parse(text)) == text
    assert parse("Buy #17, take a ruby and return one white, paying red and gold; noble 7") == parse(text)


def test_an_event_tells_the_payment_apart_from_the_token_taken():
    history = game(bonuses=POST_1, tokens="black").then("buy 1 take black")
    assert event(history, 1, None).paid == gems("black")


@pytest.mark.parametrize(("tokens", "lack"), [("", 7), ("gold", 5), ("gold gold gold", 1), ("red gold gold gold", 0)])
def test_with_post_3_a_shortfall_counts_each_gold_twice_where_it_can(tokens, lack):
    assert shortfall(position(WITH_POSTS, bonuses=POST_3, tokens=tokens).hands[0], 88, WITH_POSTS) == lack  # 7 red


def test_the_thrifty_payment_wastes_no_half_of_a_gold():
    hand = position(WITH_POSTS, bonuses=POST_3, tokens="red red gold").hands[0]
    assert thrifty_payment(hand, 17, WITH_POSTS) == gems("red gold")  # 3 red
    assert thrifty_payment(hand, 17, HOUSE) == gems("red red gold")


@pytest.mark.parametrize("rules", [HOUSE, CLASSIC.with_module("cities")])
def test_without_the_module_the_same_cards_give_no_power(rules):
    history = game(rules, bonuses=f"{POST_1} {POST_2} blue blue blue", tokens="black gold")
    refusal = refusal_of(history, "buy 1 take red")
    assert (type(refusal), refusal.cause, list(map(str, refusal.likely))) == (Malformed, Cause.MUDDLED, ["buy 1"])
    assert refusal_of(history, "take red red blue").cause is Cause.TAKE_SHAPE
    assert history.then("take red red").state.met(0) == ()
