"""Whether each part of the service works. A part that hangs delays the answer by seconds at most."""

import threading
import time
from collections.abc import Callable, Iterable

from django.db import connection
from django.utils import timezone

from games.clocks import outages
from games.models import Heartbeat

OK = "ok"
PATIENCE = 3.0  # seconds


class Probe:
    """Runs `works` in a thread of its own, and only once at a time, however many monitors ask."""

    def __init__(self, works: Callable[[], bool]) -> None:
        self.works, self.verdict, self.deadline = works, "", 0.0
        self.starting, self.thread = threading.Lock(), threading.Thread()

    def start(self) -> None:
        with self.starting:
            if not self.thread.is_alive():
                self.deadline = time.monotonic() + PATIENCE
                thread = threading.Thread(target=self._look, name="probe", daemon=True)
                thread.start()
                self.thread = thread

    def result(self) -> str:
        thread = self.thread
        thread.join(max(self.deadline - time.monotonic(), 0))
        return "no answer" if thread.is_alive() else self.verdict

    def _look(self) -> None:
        try:
            self.verdict = OK if self.works() else "stopped"
        except Exception:  # anyone may read the verdict, so it gives no detail
            self.verdict = "failing"
        finally:
            connection.close()


def seconds_since_sweep() -> float | None:
    """None where it has never run."""
    last = Heartbeat.objects.filter(name=outages.SWEEP).first()
    return (timezone.now() - last.at).total_seconds() if last else None


def _database_answers() -> bool:
    seconds_since_sweep()
    return True


def _sweep_runs() -> bool:
    gap = seconds_since_sweep()
    return gap is not None and gap <= outages.MIN_OUTAGE.total_seconds()


# A process adds its broker, and whatever else it runs.
PROBES = {"database": Probe(_database_answers), "sweep": Probe(_sweep_runs)}


def verdicts(parts: Iterable[str]) -> dict[str, str]:
    probes = {part: PROBES[part] for part in parts}
    for probe in probes.values():
        probe.start()
    return {part: probe.result() for part, probe in probes.items()}
