from typing import Any

from games.management.base import DatabaseCommand
from games.web.admin.site import operator_login_link


class Command(DatabaseCommand):
    help = "Print a link that lets the operator into the admin. It works once, within 15 minutes."
    needs_a_site = True

    def handle(self, **_: Any) -> None:
        self.say(operator_login_link())
