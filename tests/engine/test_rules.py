"""Tests for each rule of the game, in the rule book's order."""

from random import Random

import pytest

from games.engine import (
    CARDS,
    CLASSIC,
    GEM_NAMES,
    GOLD,
    HOUSE,
    Cause,
    Deal,
    Ending,
    Hand,
    Refusal,
    parse,
    play,
    start,
    winners,
)
from games.engine.ending import leave
from games.engine.gems import list_gems
from tests.support.positions import gems, position

TEN = "white white blue blue green green red red black black"
COST_OF_1 = " ".join(GEM_NAMES[gem] for gem in list_gems(CARDS[1].cost))
ALL_NOBLES = "white blue green red black " * 4


def after(state, *moves):
    for move in moves:
        state = play(state, parse(move))
    return state


def refused(state, move):
    with pytest.raises(Refusal) as refusal:
        after(state, move)
    return refusal.value.cause


@pytest.mark.parametrize(("players", "each"), [(2, 4), (3, 5), (4, 7)])
def test_the_bank_and_the_nobles_fit_the_number_of_players(players, each):
    for rules, nobles in ((HOUSE, 3), (CLASSIC, players + 1)):
        state = start(rules, players, Deal.shuffled(rules, players, Random(1)))
        assert state.bank == (each,) * 5 + (5,)
        assert len(state.nobles) == nobles


def test_three_different_colours_go_from_the_bank_to_the_hand():
    state = after(position(), "take white green black")
    assert state.hands[0].tokens == gems("white green black")
    assert state.bank == (3, 4, 3, 4, 3, 5)
    assert state.mover == 1


def test_two_of_a_colour_need_a_pile_of_four():
    assert refused(after(position(), "take red red"), "take red red") is Cause.PILE_LOW
    assert refused(position(bank="red red red blue green"), "take red red") is Cause.PILE_LOW


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("take red red blue", Cause.TAKE_SHAPE),
        ("take red red red", Cause.TAKE_SHAPE),
        ("take white blue green red", Cause.TAKE_SHAPE),
        ("take red blue gold", Cause.GOLD_TAKEN),
        ("take red blue", Cause.TAKE_MORE),
        ("take red blue green return red", Cause.NEEDLESS_RETURN),
        ("pass", Cause.MUST_MOVE),
        ("reserve 91", Cause.NO_SUCH_CARD),
        ("reserve deck 4", Cause.WHICH_DECK),
        ("buy 71", Cause.CANNOT_AFFORD),
    ],
)
def test_an_opening_move_against_the_rules_names_its_rule(move, cause):
    assert refused(position(), move) is cause


def test_fewer_than_three_may_be_taken_where_the_bank_has_no_more_colours():
    state = position(bank="red blue gold")
    assert after(state, "take red blue").bank == gems("gold")
    assert refused(state, "take red") is Cause.TAKE_MORE
    assert refused(state, "take red blue green") is Cause.PILE_EMPTY


def test_fewer_than_three_may_be_taken_to_end_with_ten():
    eight = position(tokens="white white blue blue green green red red")
    assert sum(after(eight, "take red black").hands[0].tokens) == 10
    assert refused(eight, "take black") is Cause.TAKE_MORE


def test_exactly_the_excess_over_ten_goes_back():
    state = position(tokens=TEN)
    assert refused(state, "take red red") is Cause.MUST_RETURN
    assert refused(state, "take red red return white") is Cause.WRONG_RETURN
    assert refused(state, "take red red return gold white") is Cause.TOKENS_NOT_HELD
    assert refused(state, "reserve 1") is Cause.MUST_RETURN
    assert after(state, "take red red return white red").hands[0].tokens == (1, 2, 2, 3, 2, 0)
    assert after(state, "reserve 1 return gold").hands[0].tokens == gems(TEN)


def test_a_reserved_card_is_replaced_in_its_place_and_brings_gold():
    state = after(position(), "reserve 42")
    assert state.row(2) == (41, 45, 43, 44)
    assert (state.hands[0].reserved, state.hands[0].tokens) == ((42,), gems("gold"))


def test_the_place_stays_empty_once_the_deck_is():
    state = position(decks=((), (), ()))
    assert after(state, "reserve 42").row(2) == (41, 0, 43, 44)
    assert refused(state, "reserve deck 2") is Cause.DECK_EMPTY


def test_reserving_brings_no_gold_from_an_empty_pile():
    assert after(position(bank="red"), "reserve 1").hands[0].tokens[GOLD] == 0


def test_house_rules_cap_gold_and_classic_rules_cap_reserves():
    held = {"tokens": "gold gold gold", "reserved": (38, 39, 40)}
    hand = after(position(HOUSE, **held), "reserve 1").hands[0]
    assert (len(hand.reserved), hand.tokens[GOLD]) == (4, 3)
    assert refused(position(CLASSIC, **held), "reserve 1") is Cause.RESERVE_LIMIT
    assert after(position(CLASSIC, tokens="gold gold gold"), "reserve 1").hands[0].tokens[GOLD] == 4


def test_a_purchase_pays_the_bank_and_gives_a_bonus():
    state = after(position(tokens=COST_OF_1, bank=""), "buy 1")
    assert (state.bank, sum(state.hands[0].tokens)) == (CARDS[1].cost, 0)
    assert state.hands[0].bonuses[CARDS[1].bonus] == 1


def test_cards_owned_come_off_the_price_and_gold_covers_the_rest():
    _, *rest = COST_OF_1.split()
    assert after(position(tokens="gold gold", bonuses=" ".join(rest)), "buy 1").hands[0].tokens == gems("gold")


def test_gold_may_stand_for_a_colour_that_the_player_holds():
    first, *rest = COST_OF_1.split()
    state = position(tokens=f"{COST_OF_1} gold")
    assert after(state, f"buy 1 pay gold {' '.join(rest)}").hands[0].tokens == gems(first)
    assert refused(state, f"buy 1 pay gold {COST_OF_1}") is Cause.WRONG_PAYMENT
    assert refused(position(tokens=COST_OF_1), f"buy 1 pay gold {' '.join(rest)}") is Cause.TOKENS_NOT_HELD


def test_only_its_holder_can_buy_a_reserved_card():
    state = after(position(tokens=COST_OF_1), "reserve 1")
    assert refused(state, "buy 1") is Cause.NOT_FOR_SALE
    assert after(state, "reserve 2", "buy 1").hands[0].reserved == ()


def test_passing_is_for_a_player_with_no_other_move_and_ends_the_game_if_all_do():
    stuck = position(CLASSIC, bank="", reserved=(88, 89, 90))
    stuck = stuck._replace(hands=(stuck.hands[0], Hand(reserved=(85, 86, 87))))
    assert not after(stuck, "pass").over
    assert after(stuck, "pass", "pass").ending is Ending.ALL_PASSED


def test_under_house_rules_every_noble_that_is_due_comes():
    hand = after(position(HOUSE, bonuses=ALL_NOBLES), "take red red").hands[0]
    assert (hand.nobles, hand.points) == ((1, 2, 3), 9)


def test_under_classic_rules_one_noble_comes_a_turn_by_choice():
    state = position(CLASSIC, bonuses=ALL_NOBLES, nobles=(1, 2))
    assert refused(state, "take red red") is Cause.WHICH_NOBLE
    assert refused(state, "take red red noble 3") is Cause.NOBLE_NOT_DUE
    assert after(state, "take red red noble 2").hands[0].nobles == (2,)
    assert after(state, "take red red noble 2", "reserve 1", "reserve 2").hands[0].nobles == (2, 1)


def test_at_fifteen_points_the_round_is_played_out():
    state = after(position(players=3, points=15), "reserve 1", "reserve 2")
    assert state.last_round and winners(state) == ()
    over = after(state, "reserve 3")
    assert (over.ending, winners(over)) == (Ending.POINTS, (0,))
    assert refused(over, "reserve 4") is Cause.GAME_OVER


@pytest.mark.parametrize(("rules", "won"), [(HOUSE, (0, 1)), (CLASSIC, (1,))])
def test_a_tie_is_shared_or_goes_to_the_fewest_cards(rules, won):
    tied = position(rules)._replace(hands=(Hand(cards=(5, 6), points=15), Hand(cards=(7,), points=15)))
    assert winners(after(tied, "reserve 1", "reserve 2")) == won


def test_the_game_ends_after_240_rounds():
    assert not after(position(round=239), "reserve 1", "reserve 2").over
    assert after(position(round=240), "reserve 1", "reserve 2").ending is Ending.ROUND_LIMIT


def test_a_seat_that_leaves_is_skipped_and_cannot_win():
    state = leave(position(players=3, tokens="red gold", reserved=(40,), points=14, bank=""), 0)
    assert (state.bank, state.hands[0].reserved, state.mover) == (gems("red gold"), (), 1)
    assert after(state, "reserve 1", "reserve 2").mover == 1
    assert winners(leave(state, 1)) == (2,)


def test_the_last_round_ends_when_its_last_seat_leaves():
    state = after(position(players=3, points=15), "reserve 1", "reserve 2")
    assert winners(leave(state, 2)) == (0,)
