"""Tests tournaments whose games have a module: choosing and changing it, and how a game of Cities counts."""

import io
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.test import Client

from games.engine import CLASSIC, HOUSE
from games.models import Game, Tournament
from games.tournaments.results import results_of
from tests.support.api import api_client_for
from tests.support.cases import recorded
from tests.support.in_process import import_game, mails
from tests.support.module_games import city_beats_points
from tests.support.page_text import press, words
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of
from tests.support.tournaments import member, play_round, running_games, start_tournament

pytestmark = pytest.mark.django_db


def change(tournament, **typed):
    client = client_of(member(tournament, "olga").player)
    return words(press(client, client.get(f"/tournaments/{tournament}/manage/"), typed, do="change"))


@pytest.mark.sqlite_only
@pytest.mark.parametrize("is_closed", [False, True])
def test_a_city_beats_a_higher_score_even_in_a_game_closed_during_its_last_round(is_closed):
    record = city_beats_points()
    moves = [*record["moves"][:-1], "close"] if is_closed else record["moves"]
    first, second = results_of(import_game(record | {"moves": moves}, played=None))
    assert (first.place, second.place) == (1, 2) and first.score < second.score


@pytest.mark.sqlite_only
def test_a_closed_game_in_which_nobody_meets_a_city_goes_by_equal_turns():
    record = recorded(2, "house+cities")
    loaded = import_game(record | {"moves": [*record["moves"][:-1], "close"]}, played=None)
    assert tuple(result.score for result in results_of(loaded)) == loaded.history.states[-3].points


@pytest.mark.sqlite_only
def test_the_form_sets_up_a_tournament_whose_page_states_its_rules():
    client = client_of(confirmed_player("olga"))
    page = press(client, client.get("/tournaments/new/"), {"name": "Spring", "module": "cities"}, look="check")
    assert "House rules with Cities" in words(page)
    text = words(press(client, page, step="invite"))
    assert Tournament.objects.get().rule_set == HOUSE.with_module("cities")
    assert "Whoever meets a city comes first" in text and "even with a lower score" in text
    assert "reached 15" not in text and "nobles are dealt" not in text


def test_a_module_that_is_chosen_midway_reaches_the_next_round_with_its_guide_sheet_once():
    tournament = start_tournament(4)
    assert "Classic rules with Cities" in change(tournament, module="cities", rules="classic")
    assert {loaded.game.rule_set.name for loaded in running_games(tournament)} == {"house"}
    play_round(tournament)
    assert {len(loaded.state.objectives) for loaded in running_games(tournament)} == {3}
    play_round(tournament)
    first, second, third = (mail.words for mail in mails("p00", "round"))
    assert ["Three cities are dealt" in mail for mail in (first, second, third)] == [False, True, False]
    assert ["whoever meets a city comes before" in mail for mail in (first, second, third)] == [False, True, True]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("module", ["cities", "posts"])
def test_saving_other_options_keeps_the_module_and_the_base_game_drops_it(module):
    rules = replace(CLASSIC, module=module, reserve_limit=2)
    tournament = start_tournament(2, "ladder", rules=rules)
    assert "Nothing has changed" in change(tournament)
    change(tournament, module="none")
    assert Tournament.objects.get().rule_set == rules.with_module(None)


@pytest.mark.sqlite_only
def test_the_api_changes_and_shows_the_module():
    tournament, olga = start_tournament(2, "ladder"), api_client_for("olga")
    assert olga(f"/tournaments/{tournament}")[1]["options"]["rules"] == HOUSE.to_data()
    assert olga(f"/tournaments/{tournament}/options", {"rules": "classic+posts"})[0] == 200
    assert olga(f"/tournaments/{tournament}/options", {"hints": True})[0] == 200
    assert olga(f"/tournaments/{tournament}")[1]["options"]["rules"] == CLASSIC.with_module("posts").to_data()


@pytest.mark.sqlite_only
def test_newtournament_takes_a_module(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("name,email\nAda,ada@example.org\nBen,ben@example.org\n")
    options = ("--format", "league", "--rules", "house+posts")
    call_command("newtournament", "Spring", str(roster), *options, stdout=io.StringIO(), stderr=io.StringIO())
    assert {game.rule_set.name for game in Game.objects.all()} == {"house+posts"}
    assert "House rules with Trading Posts" in words(Client().get(f"/tournaments/{Tournament.objects.get().pk}/"))
