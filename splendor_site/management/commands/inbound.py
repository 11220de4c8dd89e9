"""`splendor inbound`: receives mail by SMTP, LMTP and IMAP, in a process of its own."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games.clocks import outages
from games.mail.inbound.server import InboundServer
from splendor_site.management.role_command import RoleCommand
from splendor_site.server.periodic import PeriodicTask
from splendor_site.server.sockets import Address, listen, parse_address
from splendor_site.server.supervisor import supervise


class Command(RoleCommand):
    help = "Take in mail: by SMTP, by LMTP, and from the IMAP mailbox if one is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--smtp", type=parse_address, metavar="HOST:PORT")
        parser.add_argument("--lmtp", type=parse_address, metavar="HOST:PORT")

    def handle(self, smtp: Address | None, lmtp: Address | None, **_: Any) -> None:
        if not (smtp or lmtp or settings.IMAP):
            raise CommandError("give --smtp or --lmtp, or set SPLENDOR_IMAP_URL")
        inbound = InboundServer(listen(smtp, "--smtp") if smtp else None, listen(lmtp, "--lmtp") if lmtp else None)
        heartbeat = PeriodicTask("heartbeat", lambda: outages.record_heartbeat(outages.INBOUND), interval_seconds=5)
        supervise([inbound, heartbeat], lambda: self.print_line("Mail is taken in."))
