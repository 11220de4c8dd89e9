"""Tests the rules of Cities: the deal, meeting a city, and who wins."""

import csv
import hashlib
from dataclasses import replace
from random import Random

import pytest

from games.engine import (
    CITIES,
    CLASSIC,
    GEM_NAMES,
    HOUSE,
    BadSetup,
    Deal,
    Demand,
    Ending,
    Hand,
    History,
    parse,
    play,
    start,
    view,
    winners,
)
from games.engine.cards import DECKS
from games.engine.ending import leave
from games.engine.redeal import redeal
from games.engine.state import ROUND_LIMIT
from tests.support.cases import CASES, history_of, recorded
from tests.support.positions import WITH_CITIES, gems, position

TAKE = parse("take white blue green")
SIX_RED = "red " * 6


def with_hands(*hands, rules=WITH_CITIES, **fields):
    return position(rules, len(hands), **fields)._replace(hands=hands)


def test_the_cities_are_those_of_the_published_table():
    with (CASES / "expansions/cities.csv").open() as file:
        rows = [{key: int(value) for key, value in row.items()} for row in csv.DictReader(file)]
    assert dict(CITIES) == {
        row["id"]: Demand(tuple(row.get(gem, 0) for gem in GEM_NAMES), row["other"], row["points"]) for row in rows
    }
    tiles = {row["id"]: row["tile"] for row in rows}
    deals = [Deal.shuffled(WITH_CITIES, 2 + seed % 3, Random(seed)) for seed in range(100)]
    assert all(len({tiles[city] for city in deal.cities}) == 3 and not deal.nobles for deal in deals)
    assert {city for deal in deals for city in deal.cities} == set(CITIES)


@pytest.mark.parametrize(
    ("rules", "nobles", "cities", "reason"),
    [
        (WITH_CITIES, (), (), 'deal 3 "cities", and the deal has 0'),
        (WITH_CITIES, (1, 2, 3), (), 'deal 3 "cities"'),
        (WITH_CITIES, (), (1, 3, 5, 7), "has 4"),
        (WITH_CITIES, (), (1, 3, 15), "from 1 to 14"),
        (WITH_CITIES, (), (1, 3, 3), "different"),
        (WITH_CITIES, (), (4, 9, 3), "cities 3 and 4 are the two sides of one tile"),
        (WITH_CITIES, (1,), (1, 3, 5), "deal 0 nobles"),
        (HOUSE, (), (1, 3, 5), r"need rules such as \"house\+cities\""),
    ],
)
def test_a_wrong_deal_is_refused_with_its_cause(rules, nobles, cities, reason):
    with pytest.raises(BadSetup, match=reason):
        start(rules, 2, Deal(DECKS, nobles, cities))


def test_the_seal_covers_the_cities_and_is_unchanged_without_them():
    decks = "|".join(",".join(map(str, deck)) for deck in DECKS)
    for deal, text in [(Deal(DECKS, (), (3, 8, 13)), f"s|{decks}||3,8,13"), (Deal(DECKS, (7, 2)), f"s|{decks}|7,2")]:
        assert deal.seal("s") == hashlib.sha256(text.encode()).hexdigest()
        assert Deal.from_data(deal.to_data()) == deal
    assert list(Deal(DECKS, (7, 2)).to_data()) == ["decks", "nobles"]


@pytest.mark.parametrize(
    ("city", "bonuses", "points", "lack"),
    [
        (3, SIX_RED, 12, Demand()),
        (3, SIX_RED, 11, Demand(points=1)),
        (3, "red red red blue blue blue", 12, Demand(other=3)),
        (9, "green " * 8, 14, Demand(other=4)),  # the other colour cannot be the named one
        (9, "green " * 4 + "black " * 4, 14, Demand()),
        (5, "white red red red red", 20, Demand(gems("white white white"))),
        (14, "", 17, Demand()),
    ],
)
def test_what_a_hand_lacks_for_a_city(city, bonuses, points, lack):
    hand = Hand(bonuses=gems(bonuses), points=points)
    assert (CITIES[city].lack(hand), CITIES[city].is_met_by(hand)) == (lack, lack == Demand())


def test_fifteen_points_end_nothing():
    state = with_hands(Hand(points=15), Hand(points=20), mover=1)
    assert not state.last_round
    assert not play(state, TAKE).over


def test_a_city_beats_more_points_without_one_once_the_round_is_played_out():
    state = with_hands(Hand(gems("red red black"), gems("white " * 5), points=12), Hand(points=15))
    state = play(state, parse("buy 1"))
    assert (state.met(0), state.last_round, state.over) == ((3,), True, False)
    state = play(state, TAKE)
    assert (state.ending, winners(state), list(state.objectives)) == (Ending.CITY, (0,), [3, 8, 13])


@pytest.mark.parametrize(("rules", "points", "won"), [(HOUSE, 13, (1,)), (HOUSE, 12, (0, 1)), (CLASSIC, 12, (1,))])
def test_several_may_meet_one_city_and_then_points_and_the_tie_rule_decide(rules, points, won):
    first = Hand(bonuses=gems(SIX_RED), cards=(1, 2), points=12)
    hands = (first, first._replace(cards=(3,), points=points), Hand(points=19))
    assert winners(play(with_hands(*hands, rules=rules.with_module("cities"), mover=2), TAKE)) == won


def test_with_no_city_met_a_game_goes_by_points():
    state = play(with_hands(Hand(points=9), Hand(points=4), mover=1, round=ROUND_LIMIT), TAKE)
    assert (state.ending, winners(state)) == (Ending.ROUND_LIMIT, (0,))


def test_if_whoever_met_a_city_resigns_the_round_is_still_the_last():
    state = with_hands(Hand(bonuses=gems(SIX_RED), points=12), Hand(points=3), Hand(points=5), mover=2)
    assert winners(play(leave(state, 0), TAKE)) == (2,)


def test_the_cities_are_public_and_survive_an_undo_and_a_new_deal():
    game = recorded(2, "house+cities")
    history, deal = history_of(game, 20).then("undo to 18"), Deal.from_data(game["deal"])
    new_deal, dealt_anew = redeal(history, deal, 0, Random(1))
    assert list(view(history.state, None).objectives) == list(dealt_anew.state.objectives) == game["deal"]["cities"]
    assert new_deal.cities == deal.cities
    assert list(History.begin(history.state.rules, 2, replace(deal, cities=(1, 3, 5))).state.objectives) == [1, 3, 5]
