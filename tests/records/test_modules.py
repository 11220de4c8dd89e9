"""Tests the records and seals of games with a module, and the commands that read and write them."""

import hashlib
import json
import re
from dataclasses import replace

import pytest
from django.core.management import CommandError
from django.test import Client

from games.core.loaded_game import load_game
from games.engine import CLASSIC, Deal, legal_moves
from games.models import Game, Rating
from games.records.export import full_record
from games.records.json_stream import BadRecord
from games.records.replay import history_of
from games.records.seal import verified_seal
from tests.management.test_records import splendor
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.module_games import city_beats_points, first_move
from tests.support.received_mail import NAMES
from tests.support.sign_in import client_of

CITIES, POSTS = recorded(2, "house+cities"), recorded(2, "house+posts")


@pytest.fixture
def file_of(tmp_path):
    def write(record):
        (tmp_path / "record.json").write_text(json.dumps(record))
        return str(tmp_path / "record.json")

    return write


def public_record(loaded):
    return Client().get(f"/games/{loaded.game.pk}/record.json").json()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("record", "number"),
    [
        (recorded(), 1),
        (CITIES, 2),
        (POSTS, 2),
        (POSTS | {"rules": replace(history_of(POSTS).state.rules, reserve_limit=80).to_data()}, 2),
    ],
)
def test_only_a_game_with_a_module_is_exported_in_the_newer_format_and_it_imports_again(record, number, file_of):
    exported = json.loads(splendor("export", import_game(record, played=-1).game.pk)[0])
    assert (exported["format"], exported["rules"], exported["deal"]) == (number, record["rules"], record["deal"])
    assert ("cities" in exported) == (record is CITIES)
    [url] = splendor("import", file_of(exported))
    assert full_record(load_game(url.split("/")[-2])) == exported


@pytest.mark.django_db
def test_the_cities_are_public_from_the_start_and_the_decks_are_not():
    record = public_record(import_game(CITIES))
    assert record["cities"] == CITIES["deal"]["cities"] and not {"deal", "salt"} & record.keys()


@pytest.mark.django_db
@pytest.mark.sqlite_only
def test_my_data_has_the_module_and_the_cities_but_no_deck():
    ada = import_game(CITIES, played=4).seats[0].player
    [game] = json.loads(client_of(ada).post("/my-data/", {"do": "download"}).getvalue())["games"]
    assert (game["record"]["rules"], game["record"]["cities"]) == ("house+cities", CITIES["deal"]["cities"])
    assert "decks" not in json.dumps(game)


@pytest.mark.django_db
@pytest.mark.sqlite_only
def test_an_imported_plan_may_take_a_token_after_buying_only_with_trading_posts():
    seats = [{}, {"plan": [["buy 17 take red"]]}]
    assert import_game(POSTS, seats=seats).seats[1].plan == [["buy 17 take red"]]
    with pytest.raises(BadRecord, match="seat 1"):
        import_game(seats=seats)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (CITIES | {"rules": "house"}, 'the deal has cities, which need rules such as "house\\+cities"'),
        (CITIES | {"rules": "house+cities+posts"}, "at most one module, not cities and posts"),
        (CITIES | {"rules": "house+orient"}, r"a name may end in \+cities or \+posts"),
        (CITIES | {"rules": CLASSIC.to_data() | {"module": "orient"}}, '"module" must be one of null, "cities"'),
        (CITIES | {"rules": CLASSIC.to_data() | {"module": ["cities"]}}, '"module" must be one of'),
        (POSTS | {"rules": "house+cities"}, 'these rules deal 3 "cities", and the deal has 0'),
        (CITIES | {"deal": CITIES["deal"] | {"cities": [1, 2, 5]}}, "two sides of one tile"),
        (CITIES | {"deal": CITIES["deal"] | {"cities": [1, 3, 15]}}, "different numbers from 1 to 14"),
        (CITIES | {"deal": CITIES["deal"] | {"cities": "1, 3, 5"}}, "cities must be a list of whole numbers"),
        (CITIES | {"deal": CITIES["deal"] | {"nobles": [1, 2, 3]}}, "deal 0 nobles, and the deal has 3"),
        (POSTS | {"format": 3}, "newer format than 2"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(record, message):
    with pytest.raises(BadRecord, match=message):
        history_of(record)


@pytest.mark.django_db
@pytest.mark.sqlite_only
def test_the_last_mail_opens_a_seal_that_covers_the_cities(file_of):
    loaded = import_game(CITIES, played=-1)
    sealed = public_record(loaded)["seal"]
    reply(last_mail("ben", "turn"), CITIES["moves"][-1])
    mail, record = last_mail("ada", "result"), public_record(loaded)
    cities = ",".join(map(str, record["cities"]))
    [opened] = re.findall(rf"{record['salt']}[|,\d]+", mail.html)
    assert opened.endswith(f"||{cities}") and hashlib.sha256(opened.encode()).hexdigest() == sealed
    assert f"• {cities}" in mail.text and "an empty list of nobles" in mail.words
    assert "OK" in splendor("verify", file_of(record), sealed)[0]

    swapped = record["deal"] | {"cities": record["cities"][::-1]}
    assert Deal.from_data(swapped).seal(record["salt"]) != sealed
    with pytest.raises(BadRecord, match='not the "cities" that it states'):
        verified_seal(record | {"cities": [1, 3, 5]})


@pytest.mark.parametrize("record", [CITIES, POSTS])
def test_a_hint_is_legal(record, file_of):
    record = record | {"moves": record["moves"][:-1]}
    [hint] = splendor("hint", file_of(record), "--level", "easy")
    assert hint in map(str, legal_moves(history_of(record).state))


@pytest.mark.django_db
@pytest.mark.parametrize(("name", "stored"), [("Classic+Cities", "classic+cities"), ("posts", "house+posts")])
def test_newgame_takes_a_module(name, stored):
    splendor("newgame", "ada@example.org", "ben@example.org", "--rules", name)
    state = load_game(Game.objects.get().pk).state
    assert (state.rules.name, len(state.objectives)) == (stored, 3 if "cities" in stored else 5)
    with pytest.raises(CommandError, match=r"one module at most; choose from house, classic, house\+cities"):
        splendor("newgame", "ada@example.org", "ben@example.org", "--rules", "cities+posts")


@pytest.mark.django_db
def test_a_winner_with_fewer_points_is_placed_rated_and_audited_as_the_winner():
    record = city_beats_points()
    loaded = import_game(record, played=-1)
    Game.objects.update(rated=True, imported=False)
    reply(last_mail(NAMES[loaded.game.mover].lower(), "turn"), record["moves"][-1])
    winner, loser = sorted(load_game(loaded.game.pk).seats, key=lambda seat: seat.place)
    assert record["points"][winner.number] < record["points"][loser.number]
    ratings = dict(Rating.objects.values_list("player", "value"))
    assert ratings[winner.player_id] > ratings[loser.player_id]
    splendor("rerate")
    assert dict(Rating.objects.values_list("player", "value")) == ratings
    assert "no faults" in splendor("audit")[-1]


@pytest.mark.django_db
@pytest.mark.sqlite_only
@pytest.mark.parametrize("record", [city_beats_points(), POSTS])
def test_an_undo_takes_back_a_city_or_a_post(record):
    played = first_move(record, lambda state: state.met(0) and not state.over)
    loaded = import_game(record, played=played - 1)
    reply(last_mail("ada", "turn"), record["moves"][played - 1])
    assert load_game(loaded.game.pk).state.met(0)
    reply(last_mail("ada"), "undo")
    reply(last_mail("ben"), "agree")
    state = load_game(loaded.game.pk).state
    assert moves_of(loaded)[-1].startswith("undo") and state == loaded.state and not state.met(0)
    assert "no faults" in splendor("audit")[-1]
