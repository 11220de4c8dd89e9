"""Calls a function at a fixed interval in a thread, logging its errors. The sweep and the heartbeats run this way."""

import logging
import threading
from collections.abc import Callable

from django.db import close_old_connections

from splendor_site.logs import describe_error

log = logging.getLogger(__name__)

_STOP_TIMEOUT_SECONDS = 40.0


class PeriodicTask:
    def __init__(self, name: str, function: Callable[[], None], interval_seconds: float = 1.0) -> None:
        self.function, self.interval_seconds, self.stopping = function, interval_seconds, threading.Event()
        self.thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        self.stopping.set()
        self.thread.join(_STOP_TIMEOUT_SECONDS)

    def is_alive(self) -> bool:
        return self.thread.is_alive()

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.function()
            except Exception as error:
                log.exception("the %s failed: %s", self.thread.name, describe_error(error), extra={"repeats": True})
            finally:
                close_old_connections()
            self.stopping.wait(self.interval_seconds)
