"""`splendor beat`: queues the sweep, the task that finds due and overlooked work, once a second."""

from typing import Any

from games.core.queue import enqueue
from splendor_site.management.role_command import RoleCommand
from splendor_site.server.periodic import PeriodicTask
from splendor_site.server.supervisor import supervise


class Command(RoleCommand):
    help = "Ask for a sweep every second."

    def handle(self, **_: Any) -> None:
        # The sweep runs in a worker, not here, so that game clocks also pause while the broker or the workers are down.
        supervise([PeriodicTask("sweep", lambda: enqueue("sweep", None))], lambda: self.print_line("The beat runs."))
