"""An in-memory Celery broker that wakes a worker as soon as a task arrives, where Kombu's own would poll.

It overrides private parts of Kombu, so pyproject.toml caps its version.
"""

import threading
from collections import defaultdict
from queue import Empty
from typing import Any

from kombu.transport import memory

_arrivals: defaultdict[str, threading.Event] = defaultdict(threading.Event)


class Channel(memory.Channel):
    """Signals each new message to the worker that waits on its queue."""

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        super()._put(queue, message, **options)
        _arrivals[queue].set()


class Transport(memory.Transport):
    """Waits for a message instead of polling. Each connection must consume only one queue."""

    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        assert self.channels is not None and self.cycle is not None
        arrival = _arrivals[next((queue for channel in self.channels for queue in channel._active_queues), "")]
        while True:
            arrival.clear()
            try:
                self.cycle.get(self._deliver, timeout=timeout)
            except Empty:
                if not arrival.wait(min(timeout or 1, 0.25)):
                    raise TimeoutError from None
            else:
                return
