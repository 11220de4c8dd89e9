"""Holds a WebSocket for each open table page, and sends it the page's version whenever that changes.

The page sends "here" after an input, and "away" when it is hidden. Browsers allow a site only six HTTP/1.1
connections, so with server-sent events a player's seventh tab would hang.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from django.db import close_old_connections
from django.utils import timezone

from games.core.transactions import DATABASE_OUTAGE
from games.play.presence import PRESENT_AFTER_INPUT
from games.web.live.visitors import Visitor, visitor_at
from games.web.live.watcher import REVOKED, Watcher

from .http_connections import Connection
from .wsgi_adapter import Message, Receive, Send

log = logging.getLogger(__name__)

MAX_PAGES_OF_A_SEAT = 10
MAX_SPECTATORS = 100  # of one game
LOOK_SECONDS = 0.1
_MAX_BUSY_SHARE = 0.05  # of a core; with very many tables, the watcher looks less often
_HEARTBEAT_SECONDS = 25  # a script cannot see pings, so it tells a dead connection by the silence
Result = TypeVar("Result")


class LiveTables:
    """An ASGI application for WebSockets. A page that it refuses polls instead."""

    def __init__(self) -> None:
        self._watcher = Watcher()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="live")
        self._pages: dict[Visitor, asyncio.Queue[str]] = {}
        self._counts: Counter[tuple[str, int | None]] = Counter()
        self._watching: asyncio.Task[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        connection: Connection = scope["state"]["connection"]
        await receive()
        visitor = None
        with suppress(*DATABASE_OUTAGE):
            visitor = await self._in_thread(lambda: visitor_at(scope["path"]))
        if visitor is None or not self._has_room(visitor, connection):
            await send({"type": "websocket.close"})
            return
        versions = self._pages[visitor] = asyncio.Queue()
        self._counts[visitor.game_id, visitor.seat_id] += 1
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            with connection.working():
                await send({"type": "websocket.accept"})
                await _talk(visitor, versions, receive, send)
        finally:
            del self._pages[visitor]
            self._counts -= Counter([(visitor.game_id, visitor.seat_id)])

    def _has_room(self, visitor: Visitor, connection: Connection) -> bool:
        """Leave half of the connections to ordinary requests, and a quarter of the rest to players."""
        most, most_alike = connection.open_slots.limit // 2, MAX_PAGES_OF_A_SEAT
        if visitor.seat_id is None:
            most, most_alike = most * 3 // 4, MAX_SPECTATORS
        return len(self._pages) < most and self._counts[visitor.game_id, visitor.seat_id] < most_alike

    async def _watch(self) -> None:
        """Look at the database until no page is open, and once more to store that the last player has left."""
        while True:
            visitors, pause = list(self._pages), 1.0
            try:
                changed, busy_seconds = await self._in_thread(lambda: self._look(visitors))  # noqa: B023
            except Exception:
                log.warning("could not watch the open tables", exc_info=True, extra={"repeats": True})
            else:
                pause = min(max(LOOK_SECONDS, busy_seconds / _MAX_BUSY_SHARE), pause)
                for visitor in changed.keys() & self._pages.keys():
                    self._pages[visitor].put_nowait(changed[visitor])
            if not (visitors or self._pages):
                return
            await asyncio.sleep(pause)

    def _look(self, visitors: list[Visitor]) -> tuple[dict[Visitor, str], float]:
        began = time.thread_time()
        return self._watcher.look(visitors), time.thread_time() - began

    async def _in_thread(self, function: Callable[[], Result]) -> Result:
        def work() -> Result:
            try:
                return function()
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._thread, work)


async def _talk(visitor: Visitor, versions: asyncio.Queue[str], receive: Receive, send: Send) -> None:
    sending = asyncio.create_task(_send_versions(versions, send))
    try:
        while (message := await receive())["type"] == "websocket.receive":
            visitor.present_until = timezone.now() + PRESENT_AFTER_INPUT if message.get("text") == "here" else None
    finally:
        sending.cancel()


async def _send_versions(versions: asyncio.Queue[str], send: Send) -> None:
    with suppress(OSError, RuntimeError):  # the page has gone, which `_talk` learns too
        version = await versions.get()
        while version != REVOKED:
            await send({"type": "websocket.send", "text": version})
            with suppress(TimeoutError):
                version = await asyncio.wait_for(versions.get(), _HEARTBEAT_SECONDS)
        await send({"type": "websocket.close"})
