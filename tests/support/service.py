"""Runs the real `splendor serve` in a child process, with an SMTP server that collects the mail it sends."""

import asyncio
import atexit
import json
import os
import signal
import smtplib
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psycopg
from aiosmtpd.controller import Controller

from .cases import recorded
from .received_mail import NAMES, Mail

ROOT = Path(__file__).parent.parent.parent
SPLENDOR = (sys.executable, str(ROOT / "manage.py"))
WEB = urllib.request.build_opener(urllib.request.ProxyHandler({}))
may_use_database_url = True  # tests/conftest.py clears it for each test that `make test-postgres` leaves out
_PORT_BLOCKS = range(12_000, 32_000, 200)  # below the range from which the system assigns ports


@cache
def _reserve_ports():
    """Return an endless iterator over a block of ports that no other test process uses.

    A process reserves a block by keeping its first port bound until it exits.
    """
    for first in _PORT_BLOCKS:
        reservation = socket.socket()
        try:
            reservation.bind(("127.0.0.1", first))
        except OSError:
            reservation.close()
        else:
            atexit.register(reservation.close)
            return cycle(range(first + 1, first + _PORT_BLOCKS.step))
    raise AssertionError("no block of ports is free")


def free_port():
    """Return a loopback port that is free, and that neither the system nor another test process will take."""
    for port in islice(_reserve_ports(), _PORT_BLOCKS.step):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("no port is free")


def eventually(condition, what="it", timeout_seconds=60):
    """Call `condition` until it returns something true, and return that. Fails the test after the timeout."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} did not happen in {timeout_seconds} s"
        time.sleep(0.02)
    return result


def scratch_database():
    """Create a database on the server in DATABASE_URL and return its URL. Returns None if the tests run on SQLite."""
    assert may_use_database_url, "this test depends on DATABASE_URL: mark it `database`, and not `own_database`"
    if not (url := os.environ.get("DATABASE_URL")):
        return None

    def execute(statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    name = f"test_{uuid.uuid4().hex}"
    execute(f"CREATE DATABASE {name}")
    atexit.register(execute, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(url)._replace(path=f"/{name}").geturl()


class Sink:
    """An SMTP server that collects what it receives in `mails`.

    To reject recipients, set `refuse` to a function that takes an address and returns an SMTP error line or None.
    """

    def __init__(self):
        self.mails, self.refuse, self.port = [], lambda address: None, free_port()
        self.is_hanging, self.abandoned = False, 0
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self.server.start()

    async def handle_RCPT(self, server, session, envelope, address, options):
        try:
            while self.is_hanging:
                await asyncio.sleep(0.1)
        except asyncio.CancelledError:  # the client closed the connection
            self.abandoned += 1
            raise
        if refusal := self.refuse(address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails += [Mail(to, envelope.original_content) for to in envelope.rcpt_tos]
        return "250 OK"

    @contextmanager
    def hang(self):
        """Answer no recipient until the block ends. `abandoned` counts the senders that give up meanwhile."""
        self.is_hanging, self.abandoned = True, 0
        try:
            yield
        finally:
            self.is_hanging = False

    def find(self, to, kind=None, position=None):
        return [m for m in self.mails if m.to == to and kind in (None, m.kind) and position in (None, m.position)]

    def wait(self, to, kind=None, position=None):
        """Wait until a matching mail has arrived, and return the newest."""
        return eventually(lambda: self.find(to, kind, position), f"a {kind} mail to {to} at {position}")[-1]

    def stop(self):
        self.server.stop()


class Service:
    """A site with a new database. `with Service(tmp_path) as service:` serves it; `run` works without that too.

    `env` adds environment variables, and a value of None removes one.
    """

    def __init__(self, folder, **env):
        self.folder, self.sink, self.process = Path(folder), Sink(), None
        self.http, self.smtp, self.options = free_port(), free_port(), []
        self.url = f"http://127.0.0.1:{self.http}"
        defaults = {
            "SPLENDOR_DATA": str(self.folder / "data"),
            "SPLENDOR_URL": self.url,
            "SPLENDOR_ADDRESS": "play@splendor.example",
            "EMAIL_URL": f"smtp://127.0.0.1:{self.sink.port}",
            "DATABASE_URL": None if "DATABASE_URL" in env else scratch_database(),
        }
        self.env = {name: value for name, value in (os.environ | defaults | env).items() if value is not None}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exc_info):
        self.kill()
        self.sink.stop()

    def start(self):
        command = [*SPLENDOR, "serve", "--http", f"127.0.0.1:{self.http}", "--smtp", f"127.0.0.1:{self.smtp}"]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [*command, *self.options], env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        eventually(self.is_ready, "a healthy start", timeout_seconds=120)

    def is_ready(self):
        assert self.process.poll() is None, self.log()
        with suppress(OSError), WEB.open(f"{self.url}/healthz", timeout=10):
            return True

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def log(self):
        return (self.folder / "log").read_text()

    def health(self):
        """Return the text of /healthz, whether the service is healthy or not."""
        try:
            return WEB.open(f"{self.url}/healthz", timeout=30).read().decode()
        except HTTPError as error:
            assert error.code == 503
            return error.read().decode()

    def inbound_heartbeats(self):
        """Return the names of the mail sources that have stored a heartbeat."""
        code = "from games.clocks.outages import inbound_heartbeats; print(*inbound_heartbeats())"
        return self.run("shell", "--no-imports", "-c", code).stdout.split()

    def run(self, *args, stdin="", **env):
        """Run a `splendor` command on this site, and return the finished process."""
        return subprocess.run(
            [*SPLENDOR, *args], input=stdin, env=self.env | env, capture_output=True, encoding="utf-8"
        )

    def open_game(self, record=None, played=0, seats=None, **options):
        """Import a record's first `played` moves. Returns the game's URL and its players' new addresses."""
        return self.open_games([record or recorded()], played, seats, **options)[0]

    def open_games(self, records, played=0, seats=None, **options):
        """Do what `open_game` does for each record, in a single run of `splendor import`."""
        games = [
            record | {"moves": record["moves"][:played], "seats": _new_seats(record["players"], seats), **options}
            for record in records
        ]
        done = self.run("import", "-", stdin="\n".join(map(json.dumps, games)))
        assert done.returncode == 0, done.stderr
        addresses = [[seat["email"] for seat in game["seats"]] for game in games]
        return list(zip(done.stdout.split(), addresses, strict=True))

    def deliver(self, sender, recipient, raw):
        """Send a mail to the service by SMTP, and return the reply code."""
        with closing(smtplib.SMTP("127.0.0.1", self.smtp, "client.example", timeout=60)) as client:
            try:
                client.sendmail(sender, [recipient], raw)
            except smtplib.SMTPRecipientsRefused as refused:
                return refused.recipients[recipient][0]
            except smtplib.SMTPResponseException as refused:
                return refused.smtp_code
        return 250

    def reply(self, mail, text):
        assert self.deliver(mail.to, mail.reply_to, mail.answer(text)) == 250

    def moves(self, game_url):
        with WEB.open(f"{game_url}record.json", timeout=60) as page:
            return json.load(page)["moves"]


def _new_seats(players, overrides):
    defaults = [{"name": name, "email": f"{uuid.uuid4().hex[:8]}@example.org"} for name in NAMES[:players]]
    return [seat | override for seat, override in zip(defaults, overrides or [{}] * players, strict=True)]
