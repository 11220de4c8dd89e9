"""The web site on waitress, as a thread."""

import socket
import threading

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server


class Web:
    def __init__(self, listener: socket.socket) -> None:
        self.server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=4,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            clear_untrusted_proxy_headers=False,  # the site judges them itself, and the mailbox must see them
        )
        self.thread = threading.Thread(target=self.server.run, name="web", daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        """Returns once the requests in hand are answered."""
        self.server.task_dispatcher.shutdown(cancel_pending=False, timeout=10)

    def is_alive(self) -> bool:
        return self.thread.is_alive()
