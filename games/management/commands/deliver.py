import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.mail.inbound import relayed
from games.mail.parse import MAX_BYTES
from games.management.base import DatabaseCommand

TRY_AGAIN = 75  # EX_TEMPFAIL. Any other failure would make Postfix bounce the mail to a From that may be forged.


class Command(DatabaseCommand):
    help = "Store one mail from standard input, as a mail server's pipe hands it over. Exits 75 for “try again later”."
    needs_a_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--sender", default=os.environ.get("SENDER"), help="of the envelope (default: $SENDER)")
        parser.add_argument("--recipient", default=os.environ.get("RECIPIENT", ""), help="(default: $RECIPIENT)")

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Exception as problem:
            said = problem if isinstance(problem, CommandError) else type(problem).__name__
            raise CommandError(f"the mail was not stored: {said}", returncode=TRY_AGAIN) from None

    def handle(self, sender: str | None, recipient: str, **_: Any) -> None:
        raw = sys.stdin.buffer.read(MAX_BYTES + 1)
        cut = len(raw) > MAX_BYTES
        while sys.stdin.buffer.read(1 << 20):  # the server counts a pipe that closes early as a failure
            pass
        if raw.startswith(b"From "):  # an mbox's first line, which is no header
            raw = raw.partition(b"\n")[2]
        if not relayed.accept_relayed(raw, way="pipe", recipient=recipient, envelope_sender=sender, cut=cut):
            self.stderr.write("dropped: the mail leads to no game, or is past a limit")
