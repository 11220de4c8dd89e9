"""`splendor admin`: prints a one-time login link for the admin site."""

from typing import Any

from games.management.base import DatabaseCommand
from games.web.admin.site import operator_login_link


class Command(DatabaseCommand):
    help = "Print a link that lets the operator into the admin. It works once, within 15 minutes."
    requires_existing_site = True

    def handle(self, **_: Any) -> None:
        self.print_line(operator_login_link())
