"""Doing one thing again and again, as a thread."""

import logging
import threading
from collections.abc import Callable

from django.db import close_old_connections

from splendor_site.logs import name_of

log = logging.getLogger(__name__)

_PATIENCE = 40.0  # seconds


class PeriodicTask:
    def __init__(self, name: str, act: Callable[[], None], seconds: float = 1.0) -> None:
        self.act, self.seconds, self.stopping = act, seconds, threading.Event()
        self.thread = threading.Thread(target=self._beat, name=name, daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        self.stopping.set()
        self.thread.join(_PATIENCE)

    def is_alive(self) -> bool:
        return self.thread.is_alive()

    def _beat(self) -> None:
        while not self.stopping.is_set():
            try:
                self.act()
            except Exception as problem:
                log.error("the %s failed: %s", self.thread.name, name_of(problem), extra={"repeats": True})
            finally:
                close_old_connections()
            self.stopping.wait(self.seconds)
