"""What the commands for one role share."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from games.management.base import DatabaseCommand
from splendor_site import environment

_NEEDED = ("SPLENDOR_URL", "EMAIL_URL", "CELERY_BROKER_URL")


class RoleCommand(DatabaseCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        if missing := [name for name in _NEEDED if not environment.text(name)]:
            raise ImproperlyConfigured(f"separate roles need {' and '.join(missing)}. `splendor serve` needs none.")
        return super().execute(*args, **options)
