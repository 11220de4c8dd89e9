"""Limits on HTTP connections: how many are open, and how long one may keep the server waiting.

It subclasses uvicorn's HTTP protocol, which uvicorn does not document, so pyproject.toml caps its version.
"""

import asyncio
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 2000  # in each process
MAX_UPLOADS = 100  # requests whose body is in a temporary file
IDLE_SECONDS = 60.0
_IDLE_SECONDS_AT_SHUTDOWN = 2.0
_PROGRESS_BYTES = 16 * 1024  # a client that sends less counts as idle, so a trickle cannot hold a connection
_SPARE_FILES = 450  # for uploads, SMTP clients, the database and connections that are just being accepted


def connection_limit() -> int:
    """Raise this process's limit on open files as far as needed and allowed, and return how many connections fit."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    needed = MAX_CONNECTIONS + 2 * _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < needed:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (needed if hard == resource.RLIM_INFINITY else min(needed, hard), hard)
            )
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if (limit := max(files - _SPARE_FILES, files // 4)) < MAX_CONNECTIONS:
            log.warning("only %d HTTP connections fit; raise `ulimit -n` from %d to %d", limit, files, needed)
            return limit
    return MAX_CONNECTIONS


class Slots:
    """A limited number of places for connections. At the limit, the longest-idle client is dropped."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.holders: set[Connection] = set()

    def take(self, connection: "Connection") -> None:
        """Add a connection. If the server is working for all the others, it is this one that is dropped."""
        self.holders.add(connection)
        if len(self.holders) > self.limit:
            idlest = min(self.holders, key=lambda holder: (holder.is_working, holder.idle_since))
            self.holders.remove(idlest)
            idlest.transport.abort()

    def release(self, connection: "Connection") -> None:
        self.holders.discard(connection)


class Connection(H11Protocol):
    """One client's connection. It is idle unless the server is working for it, or the client sends or reads steadily.

    The application finds it in `scope["state"]["connection"]`. Use it only from the event loop's thread.
    """

    def __init__(self, open_slots: Slots, upload_slots: Slots, app_state: dict[str, Any], **options: Any) -> None:
        super().__init__(app_state=app_state | {"connection": self}, **options)
        self.open_slots, self.upload_slots = open_slots, upload_slots
        self.is_working, self.idle_since = False, time.monotonic()
        self._received_while_idle, self._allowed_idle_seconds = 0, IDLE_SECONDS

    @contextmanager
    def working(self) -> Iterator[None]:
        """Mark a block in which the client waits for the server, and so is never dropped."""
        self.is_working = True
        try:
            yield
        finally:
            self.is_working = False
            self._record_progress()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._idle_check = self.loop.call_later(self._allowed_idle_seconds, self._drop_if_idle)
        self.open_slots.take(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.release()
        super().connection_lost(exc)

    def release(self) -> None:
        """Give up this connection's place, once it has closed."""
        self._idle_check.cancel()
        self.open_slots.release(self)

    def data_received(self, data: bytes) -> None:
        self._received_while_idle += len(data)
        if self._received_while_idle >= _PROGRESS_BYTES:
            self._record_progress()
        super().data_received(data)

    def eof_received(self) -> bool:  # type: ignore[override]
        """Keep the connection open for the answer if the client has only closed its own half, as `nc` does."""
        if self.cycle is None or self.cycle.more_body or self.cycle.response_complete or self.scheme == "https":
            return False
        self.cycle.keep_alive = False
        return True

    def resume_writing(self) -> None:
        self._record_progress()
        super().resume_writing()

    def shutdown(self) -> None:
        super().shutdown()
        self._allowed_idle_seconds = _IDLE_SECONDS_AT_SHUTDOWN
        self._idle_check.cancel()
        self._drop_if_idle()

    def _record_progress(self) -> None:
        self.idle_since, self._received_while_idle = time.monotonic(), 0

    def _drop_if_idle(self) -> None:
        left = self._allowed_idle_seconds - (0 if self.is_working else time.monotonic() - self.idle_since)
        if left > 0:
            self._idle_check = self.loop.call_later(left, self._drop_if_idle)
        else:
            self.transport.abort()  # `close` would wait for a client that does not read
