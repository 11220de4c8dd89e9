"""Starts a process's components (web server, workers and so on), and stops them on a signal or when one dies."""

import gc
import signal
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

from django.core.management.base import CommandError
from django.db import connection


class Component(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...
    def is_alive(self) -> bool: ...


def supervise(components: Sequence[Component], on_ready: Callable[[], None]) -> None:
    """Run the components until SIGINT or SIGTERM, then stop them in reverse order.

    If one dies, stop the others and raise CommandError, so that systemd or the container runtime restarts the process.
    """
    stopping = threading.Event()

    def stop(signal_number: int, _frame: object) -> None:
        stopping.set()
        signal.signal(signal_number, signal.SIG_DFL)  # a second signal ends the process at once

    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, stop)
    connection.close()
    for component in components:
        component.start()
    gc.freeze()  # objects from start-up are never freed, so spare the garbage collector from scanning them
    on_ready()
    dead: list[Component] = []
    while not dead and not stopping.wait(1):
        dead = [component for component in components if not component.is_alive()]
    for component in reversed(components):
        component.stop()
    if dead:
        raise CommandError(f"a part of the service has ended: {type(dead[0]).__name__}")
