"""Runs real PostgreSQL and Redis servers on free loopback ports, for tests to start, break and stop."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest

from .service import eventually, free_port


def require(program):
    """Return a program's path. If it is not installed, skip the test, or fail it if REQUIRE_SERVERS is set."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), os.environ["PATH"], "/usr/sbin"]
    path = shutil.which(program, path=os.pathsep.join(map(str, folders)))
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_SERVERS") else pytest.skip)(f"{program} is not installed")
    return path


class Postgres:
    """A PostgreSQL cluster in a temporary folder."""

    def __init__(self):
        self.programs = Path(require("initdb")).resolve().parent
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="splendor-postgres-")), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self._run("initdb", "--auth=trust", "--username=splendor", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exc_info):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -N 200"
        self._run("pg_ctl", "start", "--wait", "--timeout=200", "--log=log", "-o", options)

    def crash(self):
        """Stop at once, without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def restart(self):
        with suppress(subprocess.CalledProcessError):  # it may have ended by itself
            self.crash()
        self.start()

    def new_database(self):
        """Create an empty database and return its URL."""
        name, server = f"site_{uuid.uuid4().hex[:8]}", f"postgres://splendor@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *args):
        command = [self.programs / program, "-D", "data", *args]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    """A Redis server that saves nothing to disk, so a restart empties it."""

    def __init__(self):
        self.program, self.port = require("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exc_info):
        self.kill()

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL)
        eventually(lambda: self._send_command("PING") == b"+PONG", "Redis's start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def empty(self):
        assert self._send_command("FLUSHALL") == b"+OK"

    def freeze(self):
        """Suspend the server, so that connections open but get no answer."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _send_command(self, command):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=30) as connection:
            connection.sendall(f"{command}\r\n".encode())
            return connection.recv(100).strip()
