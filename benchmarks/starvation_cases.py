"""The loads of benchmarks/starvation.py. Each returns a few words on how the load itself went."""

import http.client
import json
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psycopg

from tests.support.service import WEB

from .watched_site import WatchedSite

DEADLINES, ACCOUNT_GAMES, IMPORTED_GAMES, CONNECTIONS = 5_000, 5_500, 500, 1_000
SWISS_PLAYERS, _SWISS_ROUND_SECONDS, _SWISS_POLL_SECONDS = 1_000, 40, 5
_SLOW_RELAY_SECONDS = 1.0  # for each mail, the bystander's too
_CSRF_TOKEN = "a" * 32
_UNFINISHED_REQUESTS = (
    b"",
    b"GET / HTTP/1.1\r\nHo",
    b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 60000\r\n\r\n" + b"x" * 10_000,
    b"GET /static/fonts/Vazirmatn-NL-33.0.3.woff2 HTTP/1.1\r\nHost: localhost\r\n\r\n" * 4,  # the answers go unread
)


class Case(NamedTuple):
    load: Callable[[WatchedSite], str]
    prepare: Callable[[WatchedSite], object] = lambda site: None  # runs before the service starts


def deadlines(site: WatchedSite) -> str:
    site.stored_games("pass_deadlines")
    with site.bystander():
        return _wait_for_mails(site, 2 * DEADLINES)


def hung_domain(site: WatchedSite) -> str:
    freed = threading.Event()
    site.sink.before_recipient = lambda address: address.endswith("@load.example") and freed.wait()
    site.import_games(20)
    with site.bystander():
        site.wait_until()
    freed.set()
    return "40 mails wait for that domain"


def slow_relay(site: WatchedSite) -> str:
    site.sink.before_recipient = lambda address: time.sleep(_SLOW_RELAY_SECONDS)
    site.import_games(100)
    with site.bystander():
        return f"{_wait_for_mails(site, 200)}, at {_SLOW_RELAY_SECONDS:.0f} s each"


def hung_relay(site: WatchedSite) -> str:
    """The bystander plays only once the relay answers again, since no mail can leave before."""
    freed = threading.Event()
    site.sink.before_recipient = lambda address: freed.wait()
    site.import_games(250)
    site.wait_until()
    before = site.resident_megabytes()  # by now every worker has loaded its code and composed a mail
    hung = site.wait_until()
    growth = (site.resident_megabytes() - before) * 60 / hung
    freed.set()
    with site.bystander():
        return f"{growth:+.0f} MB a minute while hung; then {_wait_for_mails(site, 500)}"


def my_data(site: WatchedSite) -> str:
    download = partial(_post_to_my_data, site, site.stored_games("sign_in"))
    with site.bystander(), ThreadPoolExecutor(4) as clicks:
        began = time.perf_counter()
        files = [body for status, body in clicks.map(download, ["do=download"] * 4) if status == 200]
        took = time.perf_counter() - began
    assert files and all(len(json.loads(file)["games"]) == ACCOUNT_GAMES for file in files)
    return f"4 clicks gave {len(files)} of {len(files[0]) >> 20} MB in {took:.1f} s"


def erase(site: WatchedSite) -> str:
    session = site.stored_games("sign_in")
    with site.bystander():
        began = time.perf_counter()
        status, _body = _post_to_my_data(site, session, "do=erase&sure=on")
        answered = time.perf_counter() - began
        site.stored_games("wait_for_erasure")
        took = time.perf_counter() - began
    assert status == 302
    return f"answered in {answered:.1f} s, erased within {took:.1f} s"


def import_games(site: WatchedSite) -> str:
    with site.bystander():
        began = time.perf_counter()
        site.import_games(IMPORTED_GAMES, played=50)
        took = time.perf_counter() - began
        return f"stored in {took:.1f} s; then {_wait_for_mails(site, 2 * IMPORTED_GAMES)}"


def swiss(site: WatchedSite) -> str:
    """Nobody moves in the first round, so all its games are settled at its end, and the second is paired and dealt."""
    roster = "".join(f"P{number},p{number}@load.example\n" for number in range(SWISS_PLAYERS))
    options = ("--format", "swiss", "--rounds", "2", "--round-length", f"{_SWISS_ROUND_SECONDS}s")
    with site.bystander():
        done = site.service.run("newtournament", "Open", "-", *options, stdin=roster)
        assert done.returncode == 0, done.stderr
        time.sleep(_SWISS_ROUND_SECONDS)
        began = time.perf_counter()
        while _count_games(done.stdout.strip()) < SWISS_PLAYERS:
            time.sleep(_SWISS_POLL_SECONDS)
    return f"500 games settled, and the next round paired and dealt, in {time.perf_counter() - began:.0f} s"


def idle_connections(site: WatchedSite) -> str:
    with site.bystander(), ExitStack() as held:
        clients = [held.enter_context(socket.socket()) for _ in range(CONNECTIONS)]
        for number, client in enumerate(clients):
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            client.settimeout(10)
            with suppress(OSError):
                client.connect(("127.0.0.1", site.service.http))
                client.sendall(_UNFINISHED_REQUESTS[number % len(_UNFINISHED_REQUESTS)])
        time.sleep(min(site.seconds, 10))
        established = sum(client.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) == b"\1" for client in clients)
    return f"{established:,} of {CONNECTIONS:,} still open"


def auto_replies(site: WatchedSite) -> str:
    before, count, body = _stored_bytes(site), 26, (b"x" * 76 + b"\r\n") * 130_000
    with site.bystander():
        for number in range(count):
            head = f"From: no@else.example\r\nAuto-Submitted: auto-replied\r\nMessage-ID: <{number}@else.example>"
            site.service.deliver("no@else.example", "play@splendor.example", f"{head}\r\n\r\n".encode() + body)
        time.sleep(2)
    return f"{count * len(body) / 1e6:.0f} MB of mail took {(_stored_bytes(site) - before) / 1e6:.1f} MB of disk"


def _count_games(tournament_url: str) -> int:
    with WEB.open(f"{tournament_url}standings.json") as response:
        return len(json.load(response)["games"])


def _wait_for_mails(site: WatchedSite, expected: int) -> str:
    took = site.wait_until(lambda: site.sink.count("load.example") >= expected)
    return f"{site.sink.count('load.example'):,} of {expected:,} mails in {took:.0f} s"


def _post_to_my_data(site: WatchedSite, session: str, form: str) -> tuple[int, bytes]:
    headers = {
        "Cookie": f"sessionid={session}; csrftoken={_CSRF_TOKEN}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    with closing(http.client.HTTPConnection("127.0.0.1", site.service.http, timeout=600)) as client:
        client.request("POST", "/my-data/", f"{form}&csrfmiddlewaretoken={_CSRF_TOKEN}", headers)
        response = client.getresponse()
        return response.status, response.read()


def _stored_bytes(site: WatchedSite) -> int:
    if url := site.service.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            return connection.execute("SELECT pg_database_size(current_database())").fetchall()[0][0]
    return sum(file.stat().st_size for file in Path(site.service.env["SPLENDOR_DATA"]).rglob("*") if file.is_file())


CASES = {
    "forfeits": Case(deadlines, lambda site: site.stored_games("store_running_games", DEADLINES, "forfeit")),
    "stand-ins": Case(deadlines, lambda site: site.stored_games("store_running_games", DEADLINES, "stand-in")),
    "hung-domain": Case(hung_domain),
    "slow-relay": Case(slow_relay),
    "hung-relay": Case(hung_relay),
    "my-data": Case(my_data, lambda site: site.stored_games("store_account", ACCOUNT_GAMES)),
    "erase": Case(erase, lambda site: site.stored_games("store_account", ACCOUNT_GAMES)),
    "import": Case(import_games),
    "swiss": Case(swiss),
    "idle-connections": Case(idle_connections),
    "auto-replies": Case(auto_replies),
}
