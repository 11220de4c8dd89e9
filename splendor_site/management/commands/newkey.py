"""`splendor newkey`: rotates the secret key, and keeps the old ones so that mailed links still work."""

from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games.management.base import OfflineCommand
from splendor_site import environment


class Command(OfflineCommand):
    help = "Sign with a new secret key from the next start on. Links that were mailed under the old ones keep working."

    def handle(self, **_: Any) -> None:
        if environment.text("SPLENDOR_SECRET_KEY"):
            raise CommandError("move SPLENDOR_SECRET_KEY into SPLENDOR_OLD_SECRET_KEYS, and set a new one in its place")
        if settings.DATA_FOLDER_ERROR:
            raise CommandError(settings.DATA_FOLDER_ERROR)
        folder = settings.DATA_FOLDER
        environment.store_keys(folder, environment.new_key(), [str(settings.SECRET_KEY), *environment.old_keys(folder)])
        self.print_line("The key is new. Restart the service.")
