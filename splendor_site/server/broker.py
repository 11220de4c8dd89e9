"""Celery's in-memory broker, made to wake a worker at once instead of being polled."""

import threading
from collections import defaultdict
from queue import Empty
from typing import Any

from kombu.transport import memory

_arrivals: defaultdict[str, threading.Event] = defaultdict(threading.Event)


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **options: Any) -> None:
        super()._put(queue, message, **options)
        _arrivals[queue].set()


class Transport(memory.Transport):
    """For connections that each consume one queue."""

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
