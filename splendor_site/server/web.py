"""Serves the web site with uvicorn, in a thread of the `serve` process or of a gunicorn worker."""

import socket
import threading
from functools import partial
from typing import Any

import uvicorn

from .http_connections import IDLE_SECONDS, MAX_UPLOADS, Connection, Slots, connection_limit
from .sockets import BACKLOG
from .websockets import MAX_MESSAGE_BYTES, WebSocket

MAX_HEADER_BYTES = 32 * 1024
_STOP_TIMEOUT_SECONDS = 10
_ACCEPTED_AT_ONCE = 32


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # asyncio accepts a whole backlog before any limit sees it, which could use up the process's files. So it is
        # given a short one, and only the system's queue is made long again.
        for listener in sockets or []:
            listener.listen(BACKLOG)


class WebServer:
    """`options` are uvicorn's."""

    def __init__(self, application: Any, listeners: list[socket.socket], **options: Any) -> None:
        defaults: dict[str, Any] = {
            "http": partial(Connection, Slots(connection_limit()), Slots(MAX_UPLOADS)),
            "loop": "asyncio",
            "ws": WebSocket,
            "ws_max_size": MAX_MESSAGE_BYTES,
            "ws_per_message_deflate": False,  # it would take some 300 KB for each connection
            "lifespan": "off",
            "interface": "asgi3",
            "backlog": _ACCEPTED_AT_ONCE,
            "h11_max_incomplete_event_size": MAX_HEADER_BYTES,
            "timeout_keep_alive": IDLE_SECONDS,
            "timeout_graceful_shutdown": _STOP_TIMEOUT_SECONDS,
            "proxy_headers": False,  # the site checks them itself, and the mailbox page needs the real peer
            "server_header": False,
            "access_log": False,  # a path may hold a token
            "log_config": None,
            "log_level": "error",  # any client can cause its warnings
        }
        self.server = _Server(uvicorn.Config(application, **defaults | options))
        self.thread = threading.Thread(target=self.server.run, args=[listeners], name="web", daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        """Stop listening, and wait for the requests in progress to be answered, by default for ten seconds at most."""
        self.server.should_exit = True
        self.thread.join((self.server.config.timeout_graceful_shutdown or 0) + 1)

    def is_alive(self) -> bool:
        return self.thread.is_alive()
