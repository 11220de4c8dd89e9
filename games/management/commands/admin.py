from typing import Any

from games.management.base import StoringCommand
from games.web.admin.site import link_to_enter


class Command(StoringCommand):
    help = "Print a link that lets the operator into the admin. It works once, within 15 minutes."
    needs_a_site = True

    def handle(self, **_: Any) -> None:
        self.say(link_to_enter())
