from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from games.core import links
from games.jobs.sweep import sweep
from games.jobs.tasks import QUEUES
from games.mail.inbound.server import InboundServer
from games.management.base import DatabaseCommand
from splendor_site.server.periodic import PeriodicTask
from splendor_site.server.sockets import Address, address, listen, settle_site
from splendor_site.server.supervisor import Part, run
from splendor_site.server.web import Web
from splendor_site.server.workers import Workers


class Command(DatabaseCommand):
    help = "Migrate, then run the web site, the inbound mail server, the workers and the sweep."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--http", type=address, default="127.0.0.1:8000", metavar="HOST:PORT")
        parser.add_argument("--smtp", type=address, default="127.0.0.1:8025", metavar="HOST:PORT")
        parser.add_argument("--lmtp", type=address, metavar="HOST:PORT", help="for a mail server in front")

    def handle(self, http: Address, smtp: Address, lmtp: Address | None, **_: Any) -> None:
        web = listen(http, "--http")
        settle_site(http._replace(port=web.getsockname()[1]))
        inbound = InboundServer(listen(smtp, "--smtp"), listen(lmtp, "--lmtp") if lmtp else None)
        entrance = links.site("/mailbox/" if settings.LOCAL_MAILBOX else "/")
        parts: list[Part] = [Workers(QUEUES), PeriodicTask("sweep", sweep), inbound, Web(web)]
        run(parts, lambda: self.say(f"Splendor is ready: {entrance}"))
