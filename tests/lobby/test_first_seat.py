"""Tests of who moves first: the draw from the seal, the host's choice, and the ways in that keep their order."""

import io
import json
from hashlib import sha256
from itertools import count

import pytest
from django.core.management import call_command

from games.accounts.api_keys import create_key
from games.core.loaded_game import load_game
from games.engine import HOUSE, Deal
from games.engine.deal import drawn_seat
from games.lobby.first_seat import why_first
from games.models import Game
from games.play import game_start
from games.records.json_stream import BadRecord
from games.records.seal import verified_seal
from tests.support.hosting import host, join
from tests.support.in_process import import_game, last_mail, reply
from tests.support.scenarios import confirmed_player, send_new_mail

pytestmark = pytest.mark.django_db
LISTED = ["Ada", "Ben", "Cleo"]


@pytest.fixture
def draw(monkeypatch):
    """Return a function that picks the next game's salt so that its seal draws the given seat."""

    def fix(seat, players):
        deal = Deal.from_data(import_game(seats=[{"email": f"{name}@example.net"} for name in "yz"]).game.deal)
        salt = next(salt for salt in map(str, count()) if drawn_seat(deal.seal(salt), players) == seat)
        monkeypatch.setattr(game_start.Deal, "shuffled", lambda *arguments: deal)
        monkeypatch.setattr(game_start.secrets, "token_hex", lambda size: salt)

    return fix


@pytest.mark.parametrize("seat", range(3))
def test_the_seal_draws_the_first_seat_and_anyone_can_check_it_afterwards(client, draw, seat):
    draw(seat, 3)
    game = host(open_seats=2)
    assert "drawn at random" in client.get(f"/games/{game}/").text
    loaded = join(game, "ben", "cleo")
    assert loaded.names == LISTED[seat:] + LISTED[:seat] and "Ada, Ben and Cleo" in why_first(loaded)
    assert [last_mail(name.lower()).kind for name in loaded.names] == ["turn", "start", "start"]
    told = [client.get(f"/games/{game}/").text, *(last_mail(name.lower()).words.replace(" · ", " ") for name in LISTED)]
    assert all("among Ada, Ben and Cleo" in text for text in told)
    for name in loaded.names[:2]:
        reply(last_mail(name.lower()), "resign")
        reply(last_mail(name.lower(), "confirm"), "confirm resign")
    record = client.get(f"/games/{game}/record.json").json()
    lists = [",".join(map(str, numbers)) for numbers in (*record["deal"]["decks"], record["deal"]["nobles"])]
    seal = sha256("|".join([record["salt"], *lists]).encode()).hexdigest()
    assert int(seal, 16) % 3 == record["drawn_seat"] == seat and verified_seal(record) == seal
    with pytest.raises(BadRecord, match="draws seat"):
        verified_seal(record | {"drawn_seat": (seat + 1) % 3})


@pytest.mark.parametrize(("choice", "names"), [("in-order", LISTED), ("guest", ["Ben", "Cleo", "Ada"])])
def test_the_host_can_choose_instead(client, draw, choice, names):
    draw(2, 3)
    game = host(open_seats=2, first_seat=choice)
    assert join(game, "ben", "cleo").names == names
    assert "drawn_seat" not in client.get(f"/games/{game}/record.json").json()


def test_a_game_that_is_asked_for_by_mail_is_drawn_too_and_a_bot_may_begin(draw):
    draw(1, 2)
    send_new_mail("new game against the easy bot")
    reply(last_mail("ada"), "confirm")
    loaded = load_game(last_mail("ada", "turn").game)
    assert (loaded.names, loaded.game.position) == (["Easy bot", "Ada L"], 1)


def test_the_api_newgame_and_import_keep_their_order(client, draw):
    draw(1, 2)
    key = {"Authorization": f"Bearer {create_key(confirmed_player('ada'), 'mine')}"}
    made = client.post("/api/v1/games", {"bots": ["easy"]}, content_type="application/json", headers=key).json()
    call_command("newgame", "ada@example.org", "ben@example.org", stdout=(printed := io.StringIO()))
    games = [load_game(made["id"]), load_game(printed.getvalue().split("/")[-2]), import_game()]
    assert [loaded.names[0] for loaded in games] == ["Ada"] * 3


def test_an_exported_game_keeps_its_seats_and_its_draw(draw):
    draw(1, 2)
    game = join(host(open_seats=1), "ben").game
    call_command("export", game.pk, stdout=(printed := io.StringIO()))
    record = json.loads(printed.getvalue())
    again = import_game(record, seats=record["seats"])
    assert (again.names, again.game.first_seat) == (["Ben", "Ada"], Game.FirstSeat.DRAWN)


def test_a_rematch_passes_the_first_seat_on_and_draws_nothing(draw):
    draw(1, 2)
    old = game_start.new_game(HOUSE, [confirmed_player("ada"), confirmed_player("ben")], first_seat="drawn")
    join(old.game.pk)
    reply(last_mail("ben"), "resign")
    reply(last_mail("ben"), "confirm resign")
    reply(last_mail("ben", "result"), "rematch")
    reply(last_mail("ada", "invitation"), "accept")
    assert (old.names, load_game(last_mail("ada", "turn").game).names) == (["Ben", "Ada"], ["Ada", "Ben"])
