"""`splendor rawmail`: prints a stored incoming mail byte for byte, for debugging."""

import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.management.base import DatabaseCommand
from games.models import IncomingMail


class Command(DatabaseCommand):
    help = "Print a stored incoming mail as it came, to find out why it crashed. It holds the player's token and words."
    requires_existing_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, help="as the admin and the log give it")

    def handle(self, number: int, **_: Any) -> None:
        raw = IncomingMail.objects.filter(pk=number).values_list("raw", flat=True).first()
        if not raw:
            raise CommandError(f"there is no mail {number}, or its words have been deleted")
        sys.stdout.buffer.write(raw)
