"""`splendor worker`: runs Celery workers for some or all of the queues."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.jobs.tasks import QUEUES
from splendor_site.management.role_command import RoleCommand
from splendor_site.server.supervisor import supervise
from splendor_site.server.workers import Workers


class Command(RoleCommand):
    help = "Work on these Celery queues. Each queue needs at least one worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queues", metavar="QUEUE", nargs="*", help=f"of {', '.join(QUEUES)}; with none, all")

    def handle(self, queues: list[str], **_: Any) -> None:
        if unknown := set(queues) - set(QUEUES):
            raise CommandError(f"there is no queue {unknown.pop()!r}; there are {', '.join(QUEUES)}")
        chosen = dict.fromkeys(queues or QUEUES)
        supervise([Workers(chosen)], lambda: self.print_line(f"Working on: {', '.join(chosen)}"))
