import signal
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from games import links
from games.mail.ways_in.smtp import MailServer
from games.management.base import StoringCommand
from splendor_site.server.listening import Address, address, listen, settle_site
from splendor_site.server.workers import Workers


class Command(StoringCommand):
    help = "Migrate, then run the web site, the inbound mail server, the workers and the sweep."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--http", type=address, default="127.0.0.1:8000", metavar="HOST:PORT")
        parser.add_argument("--smtp", type=address, default="127.0.0.1:8025", metavar="HOST:PORT")

    def handle(self, http: Address, smtp: Address, **_: Any) -> None:
        web_socket, mail_socket = listen(http, "--http"), listen(smtp, "--smtp")
        settle_site(http._replace(port=web_socket.getsockname()[1]))
        stopping = threading.Event()
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: stopping.set())
        workers, mail = Workers(), MailServer(mail_socket)
        web = create_server(
            get_wsgi_application(), sockets=[web_socket], threads=4, clear_untrusted_proxy_headers=False
        )
        workers.start()
        mail.start()
        threading.Thread(target=web.run, name="web", daemon=True).start()
        self.say(f"Splendor is ready: {links.site('/mailbox/' if settings.LOCAL_MAILBOX else '/')}")
        stopping.wait()
        mail.stop()
        workers.stop()
