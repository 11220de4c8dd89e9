from typing import Any

from games.wakeups import wake
from splendor_site.management.roles import RoleCommand
from splendor_site.server.beat import Beat
from splendor_site.server.running import run


class Command(RoleCommand):
    help = "Ask for a sweep every second."

    def handle(self, **_: Any) -> None:
        # A worker sweeps, so the clocks also stop while the broker or the workers are down.
        run([Beat("sweep", lambda: wake("sweep", None))], lambda: self.say("The beat runs."))
