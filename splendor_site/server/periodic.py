"""Calls a function at a fixed interval in a thread, logging its errors. The sweep and the heartbeats run this way."""

import logging
import threading
from collections.abc import Callable

from django.db import close_old_connections

from splendor_site.logs import describe_error

log = logging.getLogger(__name__)

_STOP_TIMEOUT_SECONDS = 40.0
_SIGNAL_CHECK_SECONDS = 0.05


class PeriodicTask:
    """If `signal` is given, the function is also called as soon as the value of that changes."""

    def __init__(
        self,
        name: str,
        function: Callable[[], None],
        interval_seconds: float = 1.0,
        signal: Callable[[], object] | None = None,
    ) -> None:
        self.signal = signal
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
            signalled = self.signal and self.signal()
            try:
                self.function()
            except Exception as error:
                log.exception("the %s failed: %s", self.thread.name, describe_error(error), extra={"repeats": True})
            finally:
                close_old_connections()
            self._wait(signalled)

    def _wait(self, signalled: object) -> None:
        if self.signal is None:
            self.stopping.wait(self.interval_seconds)
            return
        for _check in range(round(self.interval_seconds / _SIGNAL_CHECK_SECONDS)):
            if self.stopping.wait(_SIGNAL_CHECK_SECONDS) or self.signal() != signalled:
                return
