"""Tests what a game is worth: its places from the history, and the place points for them."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.loaded_game import LoadedGame, StoredHistory
from games.engine import CLASSIC, HOUSE, Close, Deal, History, Resign, legal_moves, winners
from games.models import Game, Pairing
from games.play.results import places
from games.text import use_language
from games.tournaments.results import Result, pairing_results, results_of, scored
from games.tournaments.wording import points_text
from tests.support.positions import random_game


def loaded_of(history, source_of=lambda seat, number: "web"):
    loaded = LoadedGame(Game(), [])
    sources = tuple(
        "clock" if entry == Close() else source_of(history.actor(number), number)
        for number, entry in enumerate(history.entries, 1)
    )
    loaded.stored = StoredHistory(history, sources)
    return loaded


def points_for(*results, table=None, correction=None):
    pairing = Pairing(entrants=list(range(len(results))), results=results, correction=correction)
    return [each.points for each in scored(pairing, table or len(results))]


def played(*places):
    return [Result(place, 10, "played") for place in places]


@pytest.mark.parametrize("rules", [HOUSE, CLASSIC], ids=["house", "classic"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_played_out_has_its_own_places_and_scores(rules, players):
    for seed in range(5):
        history = random_game(seed, rules, players, 10_000)
        results = results_of(loaded_of(history))
        assert [each.place for each in results] == places(history.state)
        assert [each.score for each in results] == list(history.state.points)


@pytest.mark.parametrize(
    ("given_places", "points"),
    [((1, 2), [1, 0]), ((1, 1), [0.5, 0.5]), ((3, 1, 1), [0, 1.5, 1.5]), ((1, 2, 2, 4), [3, 1.5, 1.5, 0])],
)
def test_a_point_for_each_rival_beaten_and_half_for_a_shared_place(given_places, points):
    assert points_for(*played(*given_places)) == points


def test_a_win_at_a_short_table_and_a_bye_are_worth_a_win_at_a_full_one():
    assert points_for(*played(1, 2, 3), table=4) == [3, 1.5, 0]
    assert points_for(*played(2, 1), table=4) == [0, 3]
    assert points_for(Result(1, 0, "bye"), table=4) == [3]


@given(st.lists(st.integers(1, 4), min_size=2, max_size=4), st.integers(2, 4))
def test_ties_share_the_points_of_their_places_and_each_sum_can_be_spelled(ranks, table):
    table = max(table, len(ranks))
    points = points_for(*played(*ranks), table=table)
    assert sum(points) == len(ranks) * (table - 1) / 2
    assert all(4 * each == round(4 * each) for each in points)


def test_points_are_spelled_with_fractions():
    assert [points_text(each) for each in (0, 0.5, 2, 2.25, 10.75)] == ["0", "½", "2", "2¼", "10¾"]
    with use_language("fa"):
        assert [points_text(each) for each in (0, 0.5, 2, 10.75)] == ["۰", "۰٫۵", "۲", "۱۰٫۷۵"]


def test_those_who_resign_or_forfeit_share_the_last_place_and_get_nothing():
    history = random_game(1, HOUSE, 3, 60).then(Resign(2)).then(Resign(0, forfeit=True))
    results = results_of(loaded_of(history))
    assert [(each.place, each.outcome) for each in results] == [(2, "absent"), (1, "played"), (2, "resigned")]
    assert points_for(*results) == [0, 2, 0]


def test_a_stand_in_wins_nothing_for_a_player_who_left_it_most_of_the_game():
    history = random_game(3, HOUSE, 2, 10_000)
    [winner] = winners(history.state)

    def places_with_stand_in_from(first):
        loaded = loaded_of(history, lambda seat, number: "stand-in" if seat == winner and number > first else "web")
        return results_of(loaded)[winner].place, results_of(loaded)[1 - winner].place

    assert places_with_stand_in_from(history.position - 10) == (1, 2)
    assert places_with_stand_in_from(10) == (2, 1)


def test_one_timeout_costs_nothing_in_a_game_that_a_rival_resigns_early():
    history = random_game(1, HOUSE, 2, 1).then(Resign(1))
    results = results_of(loaded_of(history, lambda seat, _number: "web" if seat else "stand-in"))
    assert results[0] == Result(1, 0, "played", acted=False, had_turn=True)


def test_a_closed_game_counts_from_the_last_moment_at_which_all_had_had_as_many_turns():
    rng = Random(5)
    history = History.begin(HOUSE, 2, Deal.shuffled(HOUSE, 2, rng))
    while True:  # until the first seat has just taken the lead
        moves = legal_moves(history.state)
        before, history = history, history.then(rng.choice([m for m in moves if str(m).startswith("buy")] or moves))
        (old, rival), (new, _) = before.state.points, history.state.points
        if old < rival < new:
            break
    results = results_of(loaded_of(history.then(Close())))
    assert [(each.place, each.score) for each in results] == [(2, old), (1, rival)]


def test_a_game_closed_before_any_move_is_shared():
    assert points_for(*results_of(loaded_of(random_game(1, HOUSE, 2, 0).then(Close())))) == [0.5, 0.5]


def test_whoever_left_before_the_deal_is_beaten_by_all_who_played():
    pairing = Pairing(entrants=[7, 8, 9], seated=[7, 9])
    results = pairing_results(pairing, loaded_of(random_game(1, HOUSE, 2, 4).then(Resign(0))))
    assert [each.outcome for each in results] == ["resigned", "left", "played"]
    assert points_for(*results) == [0, 0, 2]


def test_a_correction_replaces_the_places_and_can_give_a_forfeit():
    assert points_for(*played(1, 2, 3), correction=[3, 3, 1]) == [0.5, 0.5, 2]
    assert points_for(*played(1, 2), correction=[None, None]) == [0, 0]
    assert points_for(Result(2, 0, "absent"), Result(1, 0, "played"), correction=[1, None]) == [1, 0]
