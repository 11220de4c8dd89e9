"""Running the parts of a process until it is told to stop."""

import gc
import signal
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

from django.core.management.base import CommandError
from django.db import connection


class Part(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...
    def is_alive(self) -> bool: ...


def run(parts: Sequence[Part], ready: Callable[[], None]) -> None:
    """They stop in the opposite order. If one dies the process ends, so that whatever supervises it starts anew."""
    stopping = threading.Event()

    def stop(ending: int, _frame: object) -> None:
        stopping.set()
        signal.signal(ending, signal.SIG_DFL)  # a second one does not wait

    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, stop)
    connection.close()
    for part in parts:
        part.start()
    gc.freeze()  # what was loaded stays for good, so no collection need look at it again
    ready()
    dead: list[Part] = []
    while not dead and not stopping.wait(1):
        dead = [part for part in parts if not part.is_alive()]
    for part in reversed(parts):
        part.stop()
    if dead:
        raise CommandError(f"a part of the service has ended: {type(dead[0]).__name__}")
