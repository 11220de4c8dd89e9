"""`splendor serve`: runs the whole service in one process."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from games.core import links, sweep_signal
from games.jobs.sweep import sweep
from games.jobs.tasks import QUEUES
from games.mail.inbound.server import InboundServer
from games.management.base import DatabaseCommand
from splendor_site.server.periodic import PeriodicTask
from splendor_site.server.sockets import Address, configure_site, listen, parse_address
from splendor_site.server.supervisor import Component, supervise
from splendor_site.server.web import WebServer
from splendor_site.server.workers import Workers


class Command(DatabaseCommand):
    help = "Migrate, then run the web site, the inbound mail server, the workers and the sweep."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--http", type=parse_address, default="127.0.0.1:8000", metavar="HOST:PORT")
        parser.add_argument("--smtp", type=parse_address, default="127.0.0.1:8025", metavar="HOST:PORT")
        parser.add_argument("--lmtp", type=parse_address, metavar="HOST:PORT", help="for a mail server in front")

    def handle(self, http: Address, smtp: Address, lmtp: Address | None, **_: Any) -> None:
        web = listen(http, "--http")
        configure_site(http._replace(port=web.getsockname()[1]))
        inbound = InboundServer(listen(smtp, "--smtp"), listen(lmtp, "--lmtp") if lmtp else None)
        start_url = links.site("/mailbox/" if settings.LOCAL_MAILBOX else "/")
        site = WebServer(import_string("splendor_site.asgi.application"), [web])  # it loads the settings made above
        sweeping = PeriodicTask("sweep", sweep, signal=sweep_signal.read)
        components: list[Component] = [Workers(QUEUES), sweeping, inbound, site]
        supervise(components, lambda: self.print_line(f"Splendor is ready: {start_url}"))
