"""The limits on connections and memory that all SMTP and LMTP clients share, and the threads that store their mail."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from enum import Enum, auto
from typing import Protocol, TypeVar

from django.db import close_old_connections

from games.core.uninterrupted import uninterrupted

MAX_CONNECTIONS = 200
MAX_BUFFERED_BYTES = 100 * 1024 * 1024  # of all connections together
SMALL_MAIL_BYTES = 256 * 1024  # a mail up to this size is always buffered, so large mails cannot block a move
MIN_IDLE_SECONDS = 5.0  # at the connection limit, a client that has been idle for this long may be dropped
_SHUTDOWN_GRACE_SECONDS = 10.0  # for a mail that is still arriving when the server stops

TOO_MANY_CONNECTIONS = "421 4.4.5 Too many connections; try again later"

Argument = TypeVar("Argument")
Result = TypeVar("Result")


class Lane(Enum):
    """A class of mail with threads of its own, so that a reply never queues behind large mail or a stranger's."""

    REPLY = auto()
    LARGE_REPLY = auto()
    OTHER = auto()
    LARGE_OTHER = auto()


class LaneThreads(dict[Lane, ThreadPoolExecutor]):
    """The threads of each lane."""

    def __init__(self) -> None:
        super().__init__({lane: ThreadPoolExecutor(4 if lane is Lane.REPLY else 1, "inbound") for lane in Lane})

    def shutdown(self) -> None:
        for threads in self.values():
            threads.shutdown()


class Client(Protocol):
    """What the pool needs to know about an SMTP or LMTP connection."""

    idle_since: float  # when it connected, or last had a mail stored
    buffered_bytes: int  # of the mail that is arriving
    receiving: bool
    storing: bool

    def disconnect(self, reply: str) -> None: ...


class ConnectionPool:
    """Tracks the open connections and enforces their shared limits. Use it only from the event loop's thread."""

    def __init__(self) -> None:
        self.clients: set[Client] = set()
        self.threads = LaneThreads()

    def admit(self, client: Client) -> bool:
        """Add a client, or return False if there is no room for it.

        At the connection limit, drop the longest-idle client, so that idle connections cannot lock others out.
        """
        if len(self.clients) >= MAX_CONNECTIONS:
            idlest = min(self.clients, key=lambda other: (other.storing, other.idle_since))
            if idlest.storing or time.monotonic() - idlest.idle_since < MIN_IDLE_SECONDS:
                return False
            self.clients.remove(idlest)
            idlest.disconnect(TOO_MANY_CONNECTIONS)
        self.clients.add(client)
        return True

    def has_memory_for(self, client: Client) -> bool:
        return (
            client.buffered_bytes <= SMALL_MAIL_BYTES
            or sum(other.buffered_bytes for other in self.clients) <= MAX_BUFFERED_BYTES
        )

    async def run_in_thread(
        self, function: Callable[[Argument], Result], argument: Argument, lane: Lane = Lane.REPLY
    ) -> Result:
        """Call a function that uses the database, without blocking the event loop."""
        return await asyncio.get_running_loop().run_in_executor(
            self.threads[lane], _run_and_release_database, function, argument, lane
        )

    async def close(self) -> None:
        """Disconnect every client, first letting each mail that is arriving or being stored get its reply."""
        deadline = time.monotonic() + _SHUTDOWN_GRACE_SECONDS
        while self.clients:
            for client in list(self.clients):
                if not client.storing and not (client.receiving and time.monotonic() < deadline):
                    self.clients.remove(client)
                    client.disconnect("421 4.3.2 Shutting down; try again later")
            await asyncio.sleep(0.01)


def _run_and_release_database(function: Callable[[Argument], Result], argument: Argument, lane: Lane) -> Result:
    try:
        with uninterrupted() if lane is Lane.REPLY else nullcontext():
            return function(argument)
    finally:
        close_old_connections()
