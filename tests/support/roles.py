"""Runs the service as production does: one process for each role, on PostgreSQL and Redis."""

import os
import signal
import subprocess
from contextlib import suppress

from .service import SPLENDOR, WEB, Service, eventually


class Roles(Service):
    """A Service of several processes. `roles` maps names to command lines; add to it to start a second worker."""

    def __init__(self, folder, database, broker, **env):
        super().__init__(folder, DATABASE_URL=database, CELERY_BROKER_URL=broker, **env)
        self.processes = {}
        self.roles = {
            "web": ["web", "--http", f"127.0.0.1:{self.http}", "--processes", "1"],
            "inbound": ["inbound", "--smtp", f"127.0.0.1:{self.smtp}"],
            "worker": ["worker"],
            "beat": ["beat"],
        }

    def start(self):
        for name in self.roles:
            self.start_role(name)
        eventually(self.is_ready, "a healthy start", timeout_seconds=120)
        eventually(lambda: "Mail is taken in." in self.log(), "the inbound role's start")

    def start_role(self, name, **env):
        with (self.folder / "log").open("ab") as log:
            command = [*SPLENDOR, *self.roles[name]]
            self.processes[name] = subprocess.Popen(
                command, env=self.env | env, stdout=log, stderr=log, start_new_session=True
            )

    def kill_role(self, name):
        with suppress(ProcessLookupError):
            os.killpg(self.processes[name].pid, signal.SIGKILL)
        self.processes[name].wait()

    def is_ready(self):
        assert all(process.poll() is None for process in self.processes.values()), self.log()
        with suppress(OSError), WEB.open(f"{self.url}/healthz", timeout=10):
            return True

    def kill(self):
        for name in self.processes:
            self.kill_role(name)
