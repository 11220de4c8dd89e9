"""Tests of the JSON API and its keys."""

import os
import re
import subprocess
import sys

import pytest

from games.core.rate_limits import RateLimit
from games.models import ApiKey
from games.web.api import access, schemas
from tests.support.api import api_client_for
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.scenarios import confirmed_player
from tests.support.service import ROOT, Service
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def test_a_move_is_safe_to_repeat_and_a_stale_one_is_a_conflict():
    loaded, ada = import_game(), api_client_for("ada")
    path, move = f"/games/{loaded.game.pk}/moves", {"position": 0, "move": "Take R G U"}
    assert "take blue green red" in ada(f"/games/{loaded.game.pk}")[1]["legal_moves"]
    assert ada(path, move) == ada(path, move)
    status, body = ada(path, move | {"move": "reserve 31"})
    assert (status, body["error"]["code"], moves_of(loaded)) == (409, "not_your_turn", ["take blue green red"])


def test_a_view_hides_decks_and_a_rivals_blind_reserve():
    loaded = import_game()
    reply(last_mail("ada"), "reserve deck 2")
    own, rivals = (api_client_for(name)(f"/games/{loaded.game.pk}")[1]["view"] for name in ("ada", "ben"))
    assert own["hands"][0]["reserved"][0]["number"] == loaded.state.decks[1][0]
    assert [value for value in rivals["hands"][0]["reserved"][0].values() if value] == [2]
    assert "blind" not in rivals["hands"][0] and rivals["decks"] == [36, 25, 16]


def test_a_game_is_created_joined_and_listed_by_pages():
    ada, ben = api_client_for("ada"), api_client_for("ben")
    status, game = ada("/games", {"rules": "classic", "invite": ["ben@example.org"]})
    assert (status, game["players"], game["view"]) == (201, ["Ada", None], None)
    assert ben(f"/games/{game['id']}/join", {})[1]["status"] == "running"
    for _ in range(20):
        ada("/games", {"open_seats": 1})
    first, second = (ada(f"/games?page={page}")[1] for page in (1, 2))
    assert (first["games"][0]["id"], first["next_page"], len(second["games"]), second["next_page"]) == (
        game["id"],
        2,
        1,
        None,
    )


def test_every_error_has_one_shape(client):
    game, ada = import_game().game.pk, api_client_for("ada")
    responses = [
        (client.get("/api/v1/games").status_code, client.get("/api/v1/games").json()),
        api_client_for("eve")(f"/games/{game}"),
        ada("/"),
        ada(f"/games/{game}/moves"),
        ada("/games", "{"),
        ada("/games", "[" * 5000),
        ada("/games", {"bots": ["godlike"]}),
        ada("/games", {"rules": dict.fromkeys(schemas.Rules.model_fields, 0)}),
        ada("/games?page=0"),
        ada(f"/games/{game}/moves", {"position": 0, "move": "take red gren blue"}),
        ada("/games", " " * 100_000),
    ]
    assert [status for status, _body in responses] == [401, 404, 404, 405, 400, 400, 422, 422, 422, 422, 413]
    assert all(list(body) == ["error"] and set(body["error"]) == {"code", "message", "offers"} for _, body in responses)
    assert responses[-2][1]["error"]["offers"] == ["take blue green red"]


def test_requests_are_limited_and_a_legal_move_is_not(monkeypatch):
    monkeypatch.setattr(access, "REQUEST_LIMIT", RateLimit("few", 2, access.REQUEST_LIMIT.window))
    game, ada = import_game().game.pk, api_client_for("ada")
    assert [ada("/games")[0] for _ in range(3)] == [200, 200, 429]
    assert ada(f"/games/{game}/moves", {"position": 0, "move": "reserve 31"})[0] == 200


def test_a_key_is_shown_once_stored_hashed_and_can_be_revoked(client):
    browser = client_of(confirmed_player("ada"))
    key = "spl_" + browser.post("/connections/", {"do": "make key", "name": "x"}).text.partition('"spl_')[2][:43]
    assert key not in repr(ApiKey.objects.values_list()[0]) and key not in browser.get("/connections/").text
    assert client.get("/api/v1/games", headers={"Authorization": f"Bearer {key}"}).status_code == 200
    browser.post("/connections/", {"do": "revoke key", "sure": "on", "key": ApiKey.objects.get().pk})
    assert client.get("/api/v1/games", headers={"Authorization": f"Bearer {key}"}).status_code == 401


def test_the_schema_and_the_manual_name_the_same_operations(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    served = {f"{method.upper()} {re.sub(r'{.*}', 'ID', path)}" for path in paths for method in paths[path]}
    assert served == set(re.findall(r"`((?:GET|POST) /api/v1/[\w/]+)", (ROOT / "docs/api.md").read_text("utf-8")))


def test_the_example_client_plays_a_whole_game(tmp_path):
    with Service(tmp_path) as service:
        script = (
            "from games.accounts.api_keys import *; print(create_key(Player.objects.create(email='a@b.example'), 'x'))"
        )
        key = service.run("shell", "--no-imports", "-c", script).stdout.strip()
        command = [sys.executable, ROOT / "examples/play_a_game.py", service.url]
        played = subprocess.run(
            command, env=os.environ | {"SPLENDOR_KEY": key, "no_proxy": "*"}, capture_output=True, text=True
        )
    assert played.returncode == 0, played.stderr
    assert max(map(int, played.stdout.split()[1:3])) >= 15
