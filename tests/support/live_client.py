"""A WebSocket client that stands for an open table page."""

import socket
from urllib.parse import urlsplit

from wsproto import ConnectionType, WSConnection, events


class LiveClient:
    def __init__(self, site, path, timeout=30):
        address = urlsplit(site)
        self.socket = socket.create_connection((address.hostname, address.port), timeout)
        self.connection = WSConnection(ConnectionType.CLIENT)
        self.socket.sendall(self.connection.send(events.Request(address.netloc, path)))
        self.accepted = isinstance(self._next_event(), events.AcceptConnection)

    def say(self, text):
        self.socket.sendall(self.connection.send(events.Message(text)))

    def version(self):
        """Wait for the next version and return it, or None once the server has closed the connection."""
        while isinstance(event := self._next_event(), events.Ping):
            self.socket.sendall(self.connection.send(event.response()))
        return event.data if isinstance(event, events.TextMessage) else None

    def read_waiting(self):
        """Read what has arrived, and answer its pings."""
        self.connection.receive_data(self.socket.recv(4096))
        for event in self.connection.events():
            if isinstance(event, events.Ping):
                self.socket.sendall(self.connection.send(event.response()))

    def close(self):
        self.socket.close()

    def _next_event(self):
        while (event := next(self.connection.events(), None)) is None:
            try:
                data = self.socket.recv(4096)
            except ConnectionError:
                data = b""
            if not data:
                return None
            self.connection.receive_data(data)
        return event
