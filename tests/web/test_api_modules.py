"""Tests what the HTTP API and the statistics say of games with a module."""

import json
from typing import get_args

import pytest

from games.engine import CITIES, HOUSE, RuleSet
from games.engine.modules import MODULES
from games.engine.ruleset import NAMED_RULES
from games.models import Game
from games.study.statistics.recent_games import recent_play
from games.web.api import schemas
from tests.support.api import api_client_for
from tests.support.cases import history_of, recorded
from tests.support.in_process import import_game
from tests.support.module_games import city_beats_points, purchase_with_token
from tests.support.page_text import words
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]


def test_the_schema_has_every_name_and_module(client):
    assert set(get_args(schemas.RulesName)) == {*NAMED_RULES, *MODULES}
    published = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert MODULES.keys() <= published["View"]["properties"].keys() - set(published["View"]["required"])
    assert "classic+posts" in json.dumps(published["NewGame"]) and "module" in published["Rules"]["properties"]


@pytest.mark.parametrize(
    "rules", ["house", "classic+cities", "posts", HOUSE.to_data() | {"gold_limit": 1, "module": "cities"}]
)
def test_a_game_is_created_by_name_or_object_and_shows_only_its_own_module(rules):
    status, game = api_client_for("ada")("/games", {"rules": rules, "bots": ["easy"]})
    expected = RuleSet.from_data(rules)
    assert (status, game["rules"]) == (201, expected.to_data())
    assert game["view"].keys() & MODULES.keys() == {expected.module} - {None}


@pytest.mark.parametrize("rules", ["house+cities+posts", HOUSE.to_data() | {"module": "orient"}])
def test_an_unknown_module_is_refused_with_the_choices(rules):
    status, answer = api_client_for("ada")("/games", {"rules": rules, "bots": ["easy"]})
    assert status == 422 and "'posts'" in answer["error"]["message"] and not Game.objects.exists()
    assert answer["error"]["message"].startswith("rules: Input should be 'house'")


def test_each_city_tells_who_meets_it_and_what_each_seat_lacks():
    record, ada = city_beats_points(), api_client_for("ada")
    opening = ada(f"/games/{import_game(record).game.pk}")[1]["view"]["cities"]
    assert [city["number"] for city in opening] == record["deal"]["cities"]
    for city in opening:
        demand = CITIES[city["number"]]
        assert city["demand"] == demand._asdict() | {"bonuses": list(demand.bonuses)}
        assert city["lacking"] == [city["demand"]] * 2 and city["met_by"] == [] and "gives" not in city

    game = ada(f"/games/{import_game(record, played=None).game.pk}")[1]
    assert game["winners"] == [0] and game["points"][0] < game["points"][1]
    assert [each["winners"] for each in ada("/games?status=finished")[1]["games"]] == [[0]]
    assert [each["winners"] for each in ada("/games")[1]["games"]] == [[]]
    met = next(city for city in game["view"]["cities"] if city["met_by"])
    nothing = {"bonuses": [0] * 6, "other": 0, "points": 0, "nobles": 0}
    assert met["met_by"] == [0] and met["lacking"][0] == nothing != met["lacking"][1]


def test_a_post_is_shown_with_its_holder_who_is_asked_for_its_token():
    record, played = purchase_with_token()
    move = record["moves"][played]
    loaded = import_game(record, played=played)
    call, path = api_client_for(loaded.names[loaded.game.mover].lower()), f"/games/{loaded.game.pk}"
    post = call(path)[1]["view"]["posts"][0]
    assert loaded.game.mover in post["met_by"] and post["gives"] == "a token after each purchase"
    status, refused = call(f"{path}/moves", {"position": played, "move": move.partition(" take ")[0]})
    assert status == 422 and all(" take " in offer for offer in refused["error"]["offers"][:2])
    status, game = call(f"{path}/moves", {"position": played, "move": move})
    assert (status, game["moves"][-1]) == (200, move)


def test_statistics_count_a_game_of_cities_apart_from_the_race_to_15():
    import_game(recorded(2, "house+posts"), played=None)
    ada, ben = confirmed_player("ada"), confirmed_player("ben")
    before = recent_play(ada)
    assert "Turns to a city" not in words(client_of(ada).get("/statistics/"))
    import_game(city_beats_points(), played=None)
    assert recent_play(ada)[:3] == before[:3]
    turns = history_of(city_beats_points()).state.round
    assert f"You met a city in one game, in {turns} turns" in words(client_of(ada).get("/statistics/"))
    assert "You have not met a city" in words(client_of(ben).get("/statistics/"))
