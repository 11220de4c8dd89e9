"""Serves the web site with waitress, in a thread of the `serve` process.

Stopping it uses waitress's undocumented task dispatcher, so pyproject.toml caps its version.
"""

import socket
import threading

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server


class WebServer:
    def __init__(self, listener: socket.socket) -> None:
        self.server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=4,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            clear_untrusted_proxy_headers=False,  # the site checks them itself, and the mailbox page needs them
        )
        self.thread = threading.Thread(target=self.server.run, name="web", daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        """Wait up to ten seconds for the requests in progress to be answered."""
        self.server.task_dispatcher.shutdown(cancel_pending=False, timeout=10)

    def is_alive(self) -> bool:
        return self.thread.is_alive()
