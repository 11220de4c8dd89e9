"""Tests of players' webhooks and the calendar feed.

Webhooks go only to a local server that the test starts, and a stub resolves every host name.
"""

import base64
import hmac
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_network

import icalendar
import pytest

from games.channels.http import ssrf
from games.core import links
from games.models import OutgoingMail, Webhook
from tests.support.in_process import import_game, last_mail, reply, run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def receiver(monkeypatch):
    """Run a local HTTP server that records each POST in `posts` and answers with `status`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.posts, server.status, server.url = [], 200, f"http://hooks.example:{server.server_port}/secret"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest, **kwargs: resolve("127.0.0.1", *rest, **kwargs))
    yield server
    server.shutdown()


def set_webhook(url, shape="json"):
    client = client_of(confirmed_player("ada"))
    client.post("/connections/", {"do": "set webhook", "url": url, "shape": shape})
    return client


@pytest.mark.parametrize("shape", ["slack", "discord", "ntfy", "json"])
def test_a_turn_is_posted_with_no_link_that_can_move(receiver, settings, shape):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    set_webhook(receiver.url, shape)
    game = import_game().game.pk
    [(headers, body)] = receiver.posts
    sent = f"{headers}{body.decode()}"
    assert game in sent and "/play/" not in sent and "play+" not in sent
    if shape in ("slack", "discord"):
        assert "Your turn" in json.loads(body)[{"slack": "text", "discord": "content"}[shape]]
    if shape == "json":
        key = base64.b64decode(Webhook.objects.get().secret.removeprefix("whsec_"))
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        assert headers["webhook-signature"] == f"v1,{base64.b64encode(hmac.digest(key, signed, 'sha256')).decode()}"


def test_a_name_that_leads_into_a_private_network_gets_nothing(receiver):
    client = set_webhook(receiver.url)
    client.post("/connections/", {"do": "test webhook"})
    run_due_tasks()
    assert not receiver.posts and "private network" in client.get("/connections/").text


@pytest.mark.parametrize(("status", "state"), [(302, "failed"), (404, "failed"), (503, "waiting")])
def test_no_redirect_is_followed_and_only_a_temporary_failure_is_retried(receiver, settings, status, state):
    settings.WEBHOOK_NETWORKS, receiver.status = [ip_network("127.0.0.1/32")], status
    set_webhook(receiver.url)
    import_game()
    assert (len(receiver.posts), OutgoingMail.objects.get(channel="webhook").state) == (1, state)
    assert last_mail("ada").kind == "turn"


@pytest.mark.parametrize(
    "host", ["10.1.2.3", "192.168.0.1", "100.64.0.1", "::1", "::ffff:10.0.0.1", "fd00::1", "localhost"]
)
def test_private_addresses_are_known_without_a_connection(host):
    assert ssrf.is_private_without_lookup(host)


def test_the_calendar_has_my_deadlines_and_no_link_that_can_move(client):
    loaded = import_game(seats=[{}, {"name": "Ben; the, second"}])
    ada, ben = (links.calendar(seat.player) for seat in loaded.seats)
    [event] = icalendar.Calendar.from_ical(client.get(ada).text).events
    assert event.end == loaded.game.deadline.replace(microsecond=0)
    assert "Ben; the, second" in event["summary"] and event["url"] == links.game(loaded.game.pk)
    reply(last_mail("ada"), "reserve 31")
    assert ["VEVENT" in client.get(feed).text for feed in (ada, ben)] == [False, True]
    assert client.get(ada.replace("/calendar/a", "/calendar/b")).status_code == 404


def test_a_calendar_follows_rfc_5545_with_deadlines_and_without(client):
    long_name = "سارا؛ دختر، بسیار خوب و مهربان, the\\2nd"
    loaded = import_game(seats=[{"language": "fa"}, {"name": long_name}])
    with_deadline, empty = (client.get(links.calendar(seat.player)).content for seat in loaded.seats)
    for feed in (with_deadline, empty):
        *lines, rest = feed.split(b"\r\n")
        assert not rest and all(len(line) <= 75 and line.decode().splitlines() == [line.decode()] for line in lines)
        calendar = icalendar.Calendar.from_ical(feed)
        assert calendar["version"] == "2.0" and calendar["prodid"]
        assert not any(component.errors for component in calendar.walk())
    assert [each.name for each in icalendar.Calendar.from_ical(empty).walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
    assert all(line in empty for line in (b"DTSTART:19700101T000000\r", b"TZOFFSETFROM:+0000", b"TZOFFSETTO:+0000"))
    [event] = icalendar.Calendar.from_ical(with_deadline).events
    assert event["uid"] and event.start < event.end and long_name in event["summary"]
    assert all(event[name].to_ical().endswith(b"Z") for name in ("dtstamp", "dtstart", "dtend"))
