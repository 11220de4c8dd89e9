"""`splendor doctor`: checks the mail settings, the DNS records and a mail's round trip, and says what to fix."""

from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandError

from games.management.base import DatabaseCommand
from games.ops.doctor import Finding, configuration, dns_records, round_trip


class Command(DatabaseCommand):
    help = "Check the settings and the DNS, and send a mail round the whole loop. Run it while the service runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", type=float, default=60, metavar="SECONDS", help="for the mail (default: 60)")
        parser.add_argument("--no-dns", action="store_true", help="print the DNS records, and look none up")

    def handle(self, wait: float, no_dns: bool, **_: Any) -> None:
        faults = self._print_findings(configuration.findings())
        if not faults:
            faults += self._print_findings(
                dns_records.findings((lambda name, kind: None) if no_dns else dns_records.look_up_in_dns)
            )
            faults += self._print_findings(round_trip.findings(wait))
        if faults:
            raise CommandError(f"things to fix: {faults}")

    def _print_findings(self, findings: Iterable[Finding]) -> int:
        """Print each finding, and return how many need fixing."""
        faults = 0
        for verdict, text in findings:
            self.print_line(f"{verdict:5}" + text.replace("\n", "\n     "))
            faults += verdict == "FIX"
        return faults
