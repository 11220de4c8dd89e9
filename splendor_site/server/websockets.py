"""Limits on WebSocket connections. It subclasses uvicorn's protocol, so pyproject.toml caps uvicorn's version."""

import time
from typing import Any

from uvicorn.protocols.websockets.wsproto_impl import WSProtocol

MAX_MESSAGE_BYTES = 64
MAX_BYTES_PER_MINUTE = 64 * 1024  # with the handshake; it also bounds the pongs that wait for a client who never reads


class WebSocket(WSProtocol):
    """Takes over from an HTTP `Connection`, and keeps its place among the open connections until it closes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._minute_began, self._received = time.monotonic(), 0

    def data_received(self, data: bytes) -> None:
        if time.monotonic() - self._minute_began > 60:
            self._minute_began, self._received = time.monotonic(), 0
        self._received += len(data)
        if self._received > MAX_BYTES_PER_MINUTE:
            self.transport.abort()
        else:
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.app_state["connection"].release()
        super().connection_lost(exc)
