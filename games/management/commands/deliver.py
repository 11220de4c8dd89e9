"""`splendor deliver`: stores one incoming mail that a mail server pipes to standard input."""

import logging
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.mail.inbound import relayed
from games.mail.parse import MAX_BYTES
from games.management.base import DatabaseCommand

log = logging.getLogger(__name__)

EX_TEMPFAIL = 75  # "try again later"; any other failure makes Postfix bounce the mail to a sender that may be forged


class Command(DatabaseCommand):
    help = "Store one mail from standard input, as a mail server's pipe hands it over. Exits 75 for “try again later”."
    requires_existing_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--sender", default=os.environ.get("SENDER"), help="of the envelope (default: $SENDER)")
        parser.add_argument("--recipient", default=os.environ.get("RECIPIENT", ""), help="(default: $RECIPIENT)")

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            reason = str(error)
        except Exception as error:  # its message may quote the mail, and the log formatter leaves that out
            reason = type(error).__name__
            log.exception("could not store a mail: %s", reason)
        raise CommandError(f"the mail was not stored: {reason}", returncode=EX_TEMPFAIL)

    def handle(self, sender: str | None, recipient: str, **_: Any) -> None:
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        too_large = len(raw) > MAX_BYTES
        while sys.stdin.buffer.read(1 << 20):  # read to the end: a mail server treats an early close as a failure
            pass
        if raw.startswith(b"From "):  # the mbox separator line, which is not a header
            raw = raw.partition(b"\n")[2]
        if not relayed.accept_relayed(
            raw, way="pipe", recipient=recipient, envelope_sender=sender, too_large=too_large
        ):
            self.stderr.write("dropped: the mail leads to no game, or is past a limit")
