"""A game that is dealt anew keeps all that one seat has seen, and nothing else."""

from random import Random

import pytest

from games.engine import CLASSIC, HOUSE, Deal, History, Resign, Undo, view
from games.engine.cards import DECKS
from games.engine.redeal import redeal
from tests.support.positions import random_game

IN_ORDER = Deal(DECKS, tuple(range(1, HOUSE.nobles_for(3) + 1)))


def redeals(history, seat, deal=IN_ORDER):
    return [redeal(history, deal, seat, Random(seed))[1] for seed in range(8)]


@pytest.mark.parametrize("rules", [HOUSE, CLASSIC])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_sees_the_same_table_as_before(rules, players):
    game, deal = random_game(players, rules, players, 60), Deal.shuffled(rules, players, Random(players))
    for position in range(0, game.position, 7):
        history, seat = game.until(position), position % players
        new_deal, again = redeal(history, deal, seat, Random(position))
        assert again.view(seat) == history.view(seat)
        assert again.entries == history.entries
        assert again.state.decks != history.state.decks
        assert History.begin(rules, players, new_deal).replay(again.entries) == again


def test_only_a_rivals_blind_reserve_is_drawn_again():
    history = History.begin(HOUSE, 3, IN_ORDER).replay(["reserve deck 1", "reserve deck 1", "reserve 41"])
    hands = list(zip(*(each.state.hands for each in redeals(history, 0)), strict=True))
    assert [len({hand.reserved for hand in seat}) > 1 for seat in hands] == [False, True, False]


def test_the_card_that_a_rival_left_with_goes_back_among_the_unseen():
    history = History.begin(HOUSE, 3, IN_ORDER).replay(["take red red", "reserve deck 3", Resign(1)])
    again = redeals(history, 0)
    assert any(75 in each.state.decks[2] for each in again)
    assert {each.state.playing for each in again} == {(0, 2)}


def test_undone_moves_are_left_out_and_the_card_that_they_turned_up_is_shuffled():
    history = History.begin(HOUSE, 3, IN_ORDER).replay(["take red red", "reserve 1", Undo(1), "take blue blue"])
    again = redeals(history, 0)
    assert {tuple(map(str, each.entries)) for each in again} == {("take red red", "take blue blue")}
    assert len({each.state.decks[0][0] for each in again}) > 1


def test_a_rival_who_had_to_pass_gets_no_card_that_they_could_have_bought():
    deal = Deal.shuffled(CLASSIC, 2, Random(2221))
    moves = ["reserve deck 3"] * 5 + ["reserve deck 1", "take blue blue", "take blue red black"]
    moves += ["take blue green black", "take green red black", "take white green red return gold"]
    moves += ["take green red black return gold", *["take white return gold"] * 3, "pass"]
    history = History.begin(CLASSIC, 2, deal).replay(moves)
    again = redeals(history, 0, deal)
    assert all(view(each.state, 0) == history.view(0) for each in again)
    assert len({each.state.hands[1].reserved for each in again}) > 1
