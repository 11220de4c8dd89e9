"""The ASGI application that `serve` and `web` run. A route that holds connections open belongs here, on the loop."""

from splendor_site import wsgi  # sets Django up, which the next import needs
from splendor_site.server.live_tables import LiveTables
from splendor_site.server.wsgi_adapter import Message, Receive, Send, WsgiAdapter

_BY_TYPE = {"http": WsgiAdapter(wsgi.application), "websocket": LiveTables()}


async def application(scope: Message, receive: Receive, send: Send) -> None:
    await _BY_TYPE[scope["type"]](scope, receive, send)  # type: ignore[operator]
