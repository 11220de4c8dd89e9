"""Tests of a table's live connection over real sockets, and of the turn mail that waits for a player who is there."""

from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from urllib.request import urlopen

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from wsproto import events

from games.accounts.recovery import revoke_links
from games.core import links, tokens
from games.core.loaded_game import load_game
from games.core.tokens import Purpose
from games.models import Seat
from games.play.presence import PRESENT_AFTER_INPUT
from games.web.live.visitors import Visitor, live_path
from games.web.live.watcher import Watcher
from splendor_site.server import http_connections, live_tables
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.live_client import LiveClient
from tests.support.service import eventually
from tests.support.web_server import running_site

pytestmark = pytest.mark.django_db(transaction=True)
OPENING = "take white blue green"


@pytest.fixture
def connect(settings, monkeypatch):
    monkeypatch.setattr(http_connections, "MAX_CONNECTIONS", 40)
    with running_site(settings) as site, ExitStack() as clients:

        def connect_(loaded, seat=None, path=""):
            path = path or live_path(loaded.game, None if seat is None else loaded.seats[seat])
            return clients.enter_context(closing(LiveClient(site, path)))

        yield connect_


def visitor_of(seat, present=False):
    return Visitor(seat.game_id, seat.pk, seat.player.key, timezone.now() + PRESENT_AFTER_INPUT if present else None)


def test_a_page_is_sent_the_version_that_polling_gives_and_a_spectator_hears_nothing_of_chat(connect, client):
    loaded = import_game()
    ben, spectator = connect(loaded, 1), connect(loaded)
    first = ben.version()
    assert first == client.get(links.seat(loaded.seats[1]), {"pulse": ""}).text
    assert spectator.version().startswith("0.")
    reply(last_mail("ada"), "say Hello")
    assert ben.version() != first
    reply(last_mail("ada", "turn"), OPENING)
    assert spectator.version().startswith("1.")


def test_a_rivals_secret_plan_changes_no_version_but_their_own():
    loaded, watcher = import_game(), Watcher()
    visitors = [*map(visitor_of, loaded.seats), Visitor(loaded.game.pk)]
    assert list(watcher.look(visitors)) == visitors
    reply(last_mail("ben"), "plan take red red")
    assert list(watcher.look(visitors)) == [visitors[1]]


def test_only_a_live_token_connects_as_a_seat_and_it_opens_no_page(connect, client):
    loaded = import_game()
    link, live = (tokens.for_seat(loaded.seats[0], purpose) for purpose in (Purpose.LINK, Purpose.LIVE))
    for path in (f"/live/seat/{link}/", "/live/game/nosuchgame/", "/live/", f"/play/{link}/", "/live/game/%00/"):
        assert not connect(loaded, path=path).accepted
    assert client.get(f"/play/{live}/").status_code == 404


def test_revoking_links_closes_the_connection_and_ends_its_presence(connect):
    loaded = import_game()
    ben = connect(loaded, 1)
    ben.say("here")
    present = Seat.objects.exclude(present_until=None)
    eventually(present.exists)
    revoke_links(loaded.seats[1].player)
    eventually(lambda: ben.version() is None)
    eventually(lambda: not present.exists())


def test_live_connections_leave_room_for_pages_and_give_their_places_back(connect, settings):
    loaded = import_game()
    spectators = [connect(loaded) for _ in range(16)]
    assert [each.accepted for each in spectators] == [True] * 15 + [False]
    assert [connect(loaded, 0).accepted for _ in range(6)] == [True] * 5 + [False]
    with urlopen(links.game(loaded.game.pk)) as page:
        assert page.status == 200
    for each in spectators:
        each.close()
    eventually(lambda: connect(loaded).accepted)
    for _ in range(60):  # more than the server's places, so a leak would push the players out
        connect(loaded, 1).close()
    eventually(lambda: connect(loaded, 1).accepted)


def test_one_seat_has_a_limited_number_of_pages(connect):
    loaded = import_game()
    accepted = [connect(loaded, 0).accepted for _ in range(live_tables.MAX_PAGES_OF_A_SEAT + 1)]
    assert accepted == [True] * live_tables.MAX_PAGES_OF_A_SEAT + [False]


def test_an_open_table_is_not_dropped_as_idle(connect, monkeypatch):
    monkeypatch.setattr(http_connections, "IDLE_SECONDS", 0.3)
    monkeypatch.setattr(live_tables, "_HEARTBEAT_SECONDS", 0.4)
    page = connect(import_game(), 0)
    assert len({page.version() for _ in range(4)} - {None}) == 1 and page.version()


@pytest.mark.parametrize("event", [events.Message("x" * 65), events.Ping(b"x" * 100)], ids=["long", "flood"])
def test_a_long_message_or_a_flood_closes_the_connection(connect, event):
    page = connect(import_game(), 0)
    with suppress(ConnectionError):
        page.socket.sendall(page.connection.send(event) * 1000)
        while page.socket.recv(65536):  # it times out if the server keeps the connection
            pass


def test_looking_at_any_number_of_unchanged_tables_takes_one_query():
    watcher, visitors = Watcher(), [visitor_of(import_game().seats[0]) for _ in range(5)]
    watcher.look(visitors)
    with CaptureQueriesContext(connection) as queries:
        assert watcher.look(visitors) == {}
    assert len(queries) <= (1 if connection.vendor == "sqlite" else 2)  # another database's commit counts there too


def stay_at_table(watcher, seat, clock, minutes):
    for _ in range(minutes):
        clock.skip(minutes=1)
        watcher.look([visitor_of(seat, present=True)])
        run_due_tasks()


def test_the_mail_of_a_player_who_stays_goes_after_five_minutes_and_only_then_starts_the_clock(clock):
    loaded, watcher = import_game(), Watcher()
    stay_at_table(watcher, loaded.seats[1], clock, 1)
    reply(last_mail("ada"), OPENING)
    stay_at_table(watcher, loaded.seats[1], clock, 4)
    assert mails("ben", "turn") == [] and load_game(loaded.game.pk).game.clock_from is None
    stay_at_table(watcher, loaded.seats[1], clock, 1)
    assert len(mails("ben", "turn")) == 1 and load_game(loaded.game.pk).game.clock_from == timezone.now()


@pytest.mark.parametrize("process_dies", [False, True])
def test_the_mail_goes_once_the_player_has_stopped_touching_the_page(clock, process_dies):
    loaded, watcher = import_game(), Watcher()
    ada, ben = visitor_of(loaded.seats[0]), visitor_of(loaded.seats[1], present=True)
    watcher.look([ada, ben])
    reply(last_mail("ada"), OPENING)
    watcher = Watcher() if process_dies else watcher
    watcher.look([ada] if process_dies else [ada, ben])
    assert mails("ben", "turn") == []
    clock.skip(seconds=(PRESENT_AFTER_INPUT + timedelta(seconds=1)).total_seconds())
    assert ada in watcher.look([ada] if process_dies else [ada, ben])  # her page stops showing him
    run_due_tasks()
    assert len(mails("ben", "turn")) == 1


def test_a_player_who_moves_while_there_gets_no_stale_mail_and_one_for_the_turn_after_they_leave(clock, client):
    loaded, watcher = import_game(), Watcher()
    watcher.look([visitor_of(loaded.seats[1], present=True)])
    reply(last_mail("ada"), OPENING)
    client.post(links.seat(loaded.seats[1]), {"move": "reserve 31", "position": 1})
    run_due_tasks()
    reply(last_mail("ada", "turn"), "take red red")
    watcher.look([])
    run_due_tasks()
    assert [mail.position for mail in mails("ben", "turn")] == [3]


def test_closing_one_of_two_pages_in_different_processes_leaves_the_player_present(connect):
    loaded = import_game()
    connect(loaded, 1).say("here")
    present = Seat.objects.exclude(present_until=None)
    eventually(present.exists)
    other = Watcher()
    other.look([visitor_of(loaded.seats[1], present=True)])
    other.look([])
    eventually(present.exists)
