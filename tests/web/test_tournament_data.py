"""Tests of a tournament's standings.json and its CSV files."""

import csv
import io

import pytest

from games.models import Player, Tournament
from games.roster.rows import Person
from games.tournaments import entries, ladder, organising
from games.tournaments.creation import create_tournament
from games.tournaments.loaded import load_tournament
from games.tournaments.options import Options
from games.web.tournament_data.spreadsheets import as_text
from tests.support.clubs import invite, new_club
from tests.support.in_process import run_due_tasks
from tests.support.tournaments import entrant_id, member, play_round, play_to_the_end, running_games, start_tournament

pytestmark = pytest.mark.django_db


def read(client, tournament_id):
    response = client.get(f"/tournaments/{tournament_id}/standings.json")
    assert "@" not in response.text
    return response.json()


def rows_of(client, tournament_id, file):
    content = client.get(f"/tournaments/{tournament_id}/{file}").content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_json_follows_a_round_robin_to_its_winner(client):
    tournament = start_tournament(4)
    first = read(client, tournament)
    assert (first["state"], first["round_count"], len(first["planned"]), first["winners"]) == ("running", 3, 4, [])
    assert [(game["id"], game["round"], game["seats"], game["results"]) for game in first["games"]] == [
        (loaded.game.pk, 1, list(loaded.names), None) for loaded in running_games(tournament)
    ]
    play_to_the_end(tournament)
    last = read(client, tournament)
    assert (last["state"], len(last["games"]), last["planned"], last["winners"]) == ("finished", 6, [], ["P00"])
    assert [(row["name"], row["place"], row["points"], row["rivals_points"]) for row in last["standings"]] == [
        ("P00", 1, 3, 3),
        ("P01", 2, 2, 4),
        ("P02", 3, 1, 5),
        ("P03", 4, 0, 6),
    ]


def test_a_bye_is_no_game_and_the_results_add_up_to_the_standings(client):
    tournament = start_tournament(5, "swiss", round_count=2)
    play_to_the_end(tournament)
    data, results = read(client, tournament), rows_of(client, tournament, "results.csv")
    assert (len(data["games"]), [bye["round"] for bye in data["byes"]]) == (4, [1, 2])
    assert [row["round"] for row in results] == ["1"] * 5 + ["2"] * 5
    for row in rows_of(client, tournament, "standings.csv"):
        assert float(row["points"]) == sum(float(each["points"]) for each in results if each["name"] == row["name"])


def test_a_withdrawal_and_a_correction_show(client):
    tournament = start_tournament(4)
    play_round(tournament)
    pairing = load_tournament(tournament).pairings[0]
    organising.correct_result(member(tournament, "olga"), tournament, pairing.pk, [1, 1])
    entries.withdraw(member(tournament, "P03"), tournament)
    run_due_tasks()
    data = read(client, tournament)
    assert data["games"][0]["corrected"] and [each["points"] for each in data["games"][0]["results"]] == [0.5, 0.5]
    assert (data["standings"][-1]["name"], data["standings"][-1]["left"]) == ("P03", "withdrawn")
    assert not any("P03" in each["seats"] for each in data["planned"])
    play_to_the_end(tournament)
    assert len(read(client, tournament)["byes"]) == 1


def test_an_open_tournament_names_only_those_who_have_entered(client):
    olga = new_club("olga", "ben")
    invite(olga, "cleo")
    data = read(client, create_tournament(olga.club, "Spring", Options("swiss"), by=olga, plays=True).pk)
    assert (data["state"], data["games"], [row["name"] for row in data["standings"]]) == ("open", [], ["Olga"])


def test_a_ladders_places_are_its_rungs(client):
    tournament = start_tournament(3, "ladder")
    ladder.challenge(member(tournament, "P02"), tournament, entrant_id(tournament, "P00"))
    data = read(client, tournament)
    assert ([row["place"] for row in data["standings"]], data["games"][0]["seats"]) == ([1, 2, 3], ["P02", "P00"])


def test_a_leagues_seasons_lead_to_each_other(client):
    first = start_tournament(8, "league", division_size=4, promoted=1, round_count=1)
    play_round(first)
    data = read(client, first)
    assert [(row["group"], row["move"]) for row in data["standings"][3:5]] == [(1, "down"), (2, "up")]
    second = read(client, data["next_season"])
    assert (data["season"], second["season"], second["previous_season"]) == (1, 2, first)


def test_names_are_unique_and_stay_text_in_a_spreadsheet(client):
    names = ["May", "May", "007", "=1+1", "سارا", 'Roy, "Cleo"']
    tournament = start_tournament([Person(name, f"p{at}@example.org") for at, name in enumerate(names)])
    assert [row["name"] for row in read(client, tournament)["standings"]] == ["May 1", "May 2", *names[2:]]
    play_round(tournament)
    for file in ("standings.csv", "results.csv"):
        written = {row["name"] for row in rows_of(client, tournament, file)}
        assert written == {"'May 1", "'May 2", "'007", "'=1+1", *names[4:]}


@pytest.mark.parametrize("name", ["1-2", "1e5", "۰۰۷", "+Ed", "-1", "@Ed", "＝1", "$5", "(1)", "TRUE", "Sept-2", "'t"])
def test_a_name_that_could_be_a_value_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ada", "P00", "May", "Mark 2", "Trueman", "علی ۲", "🙂 Ed"])
def test_any_other_name_is_left_alone(name):
    assert as_text(name) == name


def test_a_semicolon_starts_no_formula():
    assert as_text("Ed; =1+1") == "Ed;' =1+1"


def test_a_file_is_named_after_its_tournament(client):
    tournament = start_tournament(2)
    Tournament.objects.update(name='A/B "cup"')
    header = client.get(f"/tournaments/{tournament}/results.csv")["Content-Disposition"]
    assert header == 'attachment; filename="A-B-cup-results.csv"'


@pytest.mark.parametrize("file", ["standings.json", "standings.csv", "results.csv"])
def test_an_unknown_tournament_has_no_files(client, file):
    assert client.get(f"/tournaments/{'a' * 20}/{file}").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_poll_costs_two_queries_and_sees_every_change(client, django_assert_num_queries):
    tournament = start_tournament(4)
    path = f"/tournaments/{tournament}/standings.json"
    unchanged = {"If-None-Match": client.get(path)["ETag"]}
    with django_assert_num_queries(2):
        assert client.get(path, headers=unchanged).status_code == 304
    Player.objects.filter(name="P00").update(name="Ada")
    assert client.get(path, headers=unchanged).json()["standings"][0]["name"] == "Ada"
    play_round(tournament)
    assert read(client, tournament)["standings"][0]["points"] == 1
