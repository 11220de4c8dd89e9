"""What all open connections share: a number of places, an amount of memory, and the threads that store mail."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

from django.db import close_old_connections

MAX_CONNECTIONS = 200
MAX_BYTES_IN_HAND = 100 * 1024 * 1024
SMALL_MAIL = 256 * 1024  # always has room, so that large mails cannot crowd out a move
GIVES_WAY_AFTER = 5.0  # seconds without finishing a mail, once every place is taken
_LAST_CALL = 10.0  # seconds for a mail that is still arriving when the server stops

Subject = TypeVar("Subject")
Result = TypeVar("Result")


class Client(Protocol):
    useful_at: float  # when it connected, or last had a mail stored
    held: int  # bytes of the mail that is arriving
    receiving: bool
    storing: bool

    def dismiss(self, reply: str) -> None: ...


class ConnectionPool:
    """Used only from the event loop's thread."""

    def __init__(self) -> None:
        self.callers: set[Client] = set()
        self.threads = ThreadPoolExecutor(4, thread_name_prefix="inbound")

    def admit(self, caller: Client) -> bool:
        """In a full hall the caller who has dawdled longest gives way, so idle connections lock nobody out."""
        if len(self.callers) >= MAX_CONNECTIONS:
            slowest = min(self.callers, key=lambda other: (other.storing, other.useful_at))
            if slowest.storing or time.monotonic() - slowest.useful_at < GIVES_WAY_AFTER:
                return False
            self.callers.remove(slowest)
            slowest.dismiss("421 4.4.5 Too many connections; try again later")
        self.callers.add(caller)
        return True

    def has_room_for(self, caller: Client) -> bool:
        return caller.held <= SMALL_MAIL or sum(other.held for other in self.callers) <= MAX_BYTES_IN_HAND

    async def in_thread(self, work: Callable[[Subject], Result], subject: Subject) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self.threads, _with_database, work, subject)

    async def close(self) -> None:
        """Returns once each mail in hand has had its reply."""
        last_call = time.monotonic() + _LAST_CALL
        while self.callers:
            for caller in list(self.callers):
                if not caller.storing and not (caller.receiving and time.monotonic() < last_call):
                    self.callers.remove(caller)
                    caller.dismiss("421 4.3.2 Shutting down; try again later")
            await asyncio.sleep(0.01)


def _with_database(work: Callable[[Subject], Result], subject: Subject) -> Result:
    try:
        return work(subject)
    finally:
        close_old_connections()
