"""Health checks for /healthz. Each has a timeout, so a service that hangs cannot hang the response."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

from django.db import connection
from django.utils import timezone

from games.clocks import outages
from games.models import Heartbeat

log = logging.getLogger(__name__)

OK = "ok"
TIMEOUT_SECONDS = 3.0


class Probe:
    """Runs one health check in a background thread, never twice at once, however many monitors ask."""

    def __init__(self, check: Callable[[], bool]) -> None:
        self.check, self.status, self.deadline = check, "", 0.0
        self.lock, self.thread = threading.Lock(), threading.Thread()

    def start(self) -> None:
        with self.lock:
            if not self.thread.is_alive():
                self.deadline = time.monotonic() + TIMEOUT_SECONDS
                thread = threading.Thread(target=self._run, name="probe", daemon=True)
                thread.start()
                self.thread = thread

    def result(self) -> str:
        """Wait until the deadline at most, then return "ok", "stopped", "failing" or "no answer"."""
        thread = self.thread
        thread.join(max(self.deadline - time.monotonic(), 0))
        return "no answer" if thread.is_alive() else self.status

    def _run(self) -> None:
        try:
            self.status = OK if self.check() else "stopped"
        except Exception:
            self.status = "failing"  # /healthz is public, so the cause goes only to the log
            log.warning("the health check %s failed", self.check.__name__, exc_info=True, extra={"repeats": True})
        finally:
            connection.close()


def seconds_since_sweep() -> float | None:
    """Return the time since the periodic sweep last ran, or None if it never has."""
    last = Heartbeat.objects.filter(name=outages.SWEEP).first()
    return (timezone.now() - last.at).total_seconds() if last else None


def _database_responds() -> bool:
    seconds_since_sweep()
    return True


def _sweep_is_recent() -> bool:
    age = seconds_since_sweep()
    return age is not None and age <= outages.MIN_OUTAGE.total_seconds()


# A process adds probes at start-up for its broker and anything else that it runs.
PROBES = {"database": Probe(_database_responds), "sweep": Probe(_sweep_is_recent)}


def run_probes(parts: Iterable[str]) -> dict[str, str]:
    """Run the named probes in parallel and return the status of each."""
    probes = {part: PROBES[part] for part in parts}
    for probe in probes.values():
        probe.start()
    return {part: probe.result() for part, probe in probes.items()}
