"""Runs the site's real web server, with its WebSockets, in a thread of the test's process."""

import socket
from contextlib import contextmanager

from splendor_site.server.web import WebServer


@contextmanager
def running_site(settings, **options):
    """Yield the site's URL, and make links in mail point to it."""
    from splendor_site import asgi

    listener = socket.create_server(("127.0.0.1", 0))
    settings.SITE_URL = f"http://localhost:{listener.getsockname()[1]}"
    server = WebServer(asgi.application, [listener], **options)
    server.start()
    try:
        yield settings.SITE_URL
    finally:
        server.stop()
