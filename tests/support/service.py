"""The real `splendor serve` in a process of its own, beside a real SMTP server that keeps what it sends."""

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
from contextlib import closing, suppress
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from aiosmtpd.controller import Controller

from .cases import recorded
from .received_mail import NAMES, Mail

ROOT = Path(__file__).parent.parent.parent
SPLENDOR = (sys.executable, str(ROOT / "manage.py"))
WEB = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_BLOCK = 200
_PORTS = cycle(12_000 + os.getpid() % 100 * _BLOCK + each for each in range(_BLOCK))


def free_port():
    """From a block of this process's own, below the ports that the system hands out, so nobody takes it meanwhile."""
    for port in islice(_PORTS, _BLOCK):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise AssertionError("no port is free")


def eventually(found, what="it", patience=60):
    """The first true result of `found()`."""
    deadline = time.monotonic() + patience
    while not (result := found()):
        assert time.monotonic() < deadline, f"{what} did not happen in {patience} s"
        time.sleep(0.02)
    return result


def scratch_database():
    """The URL of a new one on the server that the tests run on; None where they run on SQLite."""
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
    """Set `refuse` to a function that answers a recipient with an SMTP error line."""

    def __init__(self):
        self.mails, self.refuse, self.port = [], lambda address: None, free_port()
        self.hangs_until = 0
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self.server.start()

    async def handle_RCPT(self, server, session, envelope, address, options):
        await asyncio.sleep(max(0, self.hangs_until - time.monotonic()))
        if refusal := self.refuse(address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails += [Mail(to, envelope.original_content) for to in envelope.rcpt_tos]
        return "250 OK"

    def hang(self, seconds):
        self.hangs_until = time.monotonic() + seconds

    def find(self, to, kind=None, position=None):
        return [m for m in self.mails if m.to == to and kind in (None, m.kind) and position in (None, m.position)]

    def wait(self, to, kind=None, position=None):
        return eventually(lambda: self.find(to, kind, position), f"a {kind} mail to {to} at {position}")[-1]

    def stop(self):
        self.server.stop()


class Service:
    """`with Service(tmp_path) as service:` runs it on a new database. `env` adds settings; None takes one away."""

    def __init__(self, folder, **env):
        self.folder, self.sink, self.process = Path(folder), Sink(), None
        self.http, self.smtp, self.options = free_port(), free_port(), []
        self.url = f"http://127.0.0.1:{self.http}"
        own = {
            "SPLENDOR_DATA": str(self.folder / "data"),
            "SPLENDOR_URL": self.url,
            "SPLENDOR_ADDRESS": "play@splendor.example",
            "EMAIL_URL": f"smtp://127.0.0.1:{self.sink.port}",
            "DATABASE_URL": None if "DATABASE_URL" in env else scratch_database(),
        }
        self.env = {name: value for name, value in (os.environ | own | env).items() if value is not None}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *problem):
        self.kill()
        self.sink.stop()

    def start(self):
        command = [*SPLENDOR, "serve", "--http", f"127.0.0.1:{self.http}", "--smtp", f"127.0.0.1:{self.smtp}"]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [*command, *self.options], env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        eventually(self.is_ready, "a healthy start", patience=120)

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

    def open_doors(self):
        asking = "from games.clocks.outages import inbound_heartbeats; print(*inbound_heartbeats())"
        return self.run("shell", "--no-imports", "-c", asking).stdout.split()

    def run(self, *args, stdin="", **env):
        return subprocess.run(
            [*SPLENDOR, *args], input=stdin, env=self.env | env, capture_output=True, encoding="utf-8"
        )

    def open_game(self, record=None, played=0, seats=None, **options):
        """Returns the game's URL and its players' new addresses."""
        record = record or recorded()
        usual = [{"name": name, "email": f"{uuid.uuid4().hex[:8]}@example.org"} for name in NAMES[: record["players"]]]
        seats = [seat | given for seat, given in zip(usual, seats or [{}] * len(usual), strict=True)]
        whole = record | {"moves": record["moves"][:played], "seats": seats, **options}
        done = self.run("import", "-", stdin=json.dumps(whole))
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), [seat["email"] for seat in seats]

    def deliver(self, sender, recipient, raw):
        """Returns the SMTP code."""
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
