from typing import Any

from games.core.queue import enqueue
from splendor_site.management.roles import RoleCommand
from splendor_site.server.periodic import PeriodicTask
from splendor_site.server.supervisor import run


class Command(RoleCommand):
    help = "Ask for a sweep every second."

    def handle(self, **_: Any) -> None:
        # A worker sweeps, so the clocks also stop while the broker or the workers are down.
        run([PeriodicTask("sweep", lambda: enqueue("sweep", None))], lambda: self.say("The beat runs."))
