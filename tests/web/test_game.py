"""Tests of a game's pages: moves by link, hidden information, the seal and query counts."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.core import links, loaded_game
from games.engine import Resign
from games.models import Game
from games.web.live.visitors import live_path
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.scenarios import confirmed_player, rated_game
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
OPENING = "take white blue green"


def test_a_scanner_a_double_click_and_an_old_tab_play_nothing(client):
    loaded = import_game()
    ada, ben = map(links.seat, loaded.seats)
    client.get(ada, {"move": OPENING, "position": 0})
    assert moves_of(loaded) == []
    assert [client.post(ada, {"move": OPENING, "position": 0}).status_code for _ in range(2)] == [302, 302]
    client.post(ben, {"move": "reserve 31", "position": 1})
    assert "earlier turn" in client.post(ada, {"move": "reserve 17", "position": 0}).text
    assert moves_of(loaded) == [OPENING, "reserve 31"]


def test_a_seats_link_opens_nothing_but_that_seat(client):
    loaded, other = import_game(), import_game()
    link = links.seat(loaded.seats[1])
    client.get(link)
    assert client.get("/settings/").url.startswith("/sign-in/")
    assert client.post(links.game(other.game.pk), {"move": OPENING, "position": 0}).status_code == 403
    for line in (OPENING, "vacation 3 days", "language fa"):
        assert client.post(link, {"move": line, "position": 0}).status_code == 422
    assert client.get(link.replace("/play/", "/unsubscribe/")).status_code == 404
    assert (
        client.post(link, {"move": "help", "position": 0}, headers={"Origin": "http://example.net"}).status_code == 403
    )
    assert moves_of(loaded) == moves_of(other) == []


def test_no_page_or_json_depends_on_a_deck_or_a_rivals_blind_reserve_or_shows_an_address(client):
    record = recorded() | {"moves": ["reserve deck 1", OPENING]}
    decks = [deck[:4] + deck[:3:-1] for deck in record["deal"]["decks"]]
    views = []
    for deal in (record["deal"], record["deal"] | {"decks": decks}):
        loaded = import_game(record | {"deal": deal}, 2, seconds_per_move=None)
        game, ben = f"/games/{loaded.game.pk}/", links.seat(loaded.seats[1]).removeprefix("http://testserver")
        seal = client.get(f"{game}record.json").json()["seal"]
        paths = [f"{home}{page}" for home in (game, ben) for page in ("", "at/1/", "guide/", "?move=buy+5")]
        pages = "".join(client.get(path).text for path in [*paths, f"{game}record.json", f"{game}review/"])
        pages = pages.replace(live_path(loaded.game, loaded.seats[1]), "")
        lines = pages.replace(seal, "").replace(ben, "").replace(loaded.game.pk, "").splitlines()
        views.append([line for line in lines if "csrfmiddlewaretoken" not in line])
        assert "@example.org" not in pages
    assert views[0] == views[1]


def test_a_finished_game_reveals_its_deal_and_blind_reserves(client):
    loaded = import_game(recorded() | {"moves": ["reserve deck 1", str(Resign(0))]}, 2)
    hidden = loaded.history.states[1].hands[0].reserved[0]
    assert f"Card {hidden}:" in client.get(links.game(loaded.game.pk, "at/1/")).text
    assert client.get(links.game(loaded.game.pk, "record.json")).json()["deal"] == loaded.game.deal


def test_the_seal_of_the_first_mail_is_checked_on_the_games_page(client):
    loaded = rated_game(confirmed_player("ada"), confirmed_player("ben"))
    seal = client.get(links.game(loaded.game.pk, "record.json")).json()["seal"]
    assert seal in last_mail("ben", "start").text and loaded.game.salt not in last_mail("ben", "start").text
    assert loaded.game.salt in last_mail("ben", "result").text
    assert "They are equal" in client.get(links.game(loaded.game.pk), {"seal": seal}).text
    assert "They differ" in client.get(links.game(loaded.game.pk), {"seal": "0" * 64}).text


def test_the_queries_of_a_page_do_not_grow_with_its_games_or_moves():
    ada, ben = confirmed_player("ada"), confirmed_player("ben")
    client = client_of(ada)

    def query_counts(played):
        rated_game(ada, ben)
        game = import_game(played=played).game.pk
        reply(last_mail("ada"), "say Hello")
        Game.objects.update(public=True)
        found = []
        for path in (f"/games/{game}/", "/my-games/", f"/players/{ada.handle}/", "/lobby/", "/leaderboard/"):
            loaded_game._history_cache.clear()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append(len(queries))
        return found

    assert query_counts(2) == query_counts(10) == query_counts(40)
