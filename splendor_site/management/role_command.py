"""The base class of the commands that run one role of the service in its own process: web, inbound, worker, beat."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from games.management.base import DatabaseCommand
from splendor_site import environment

_REQUIRED_VARIABLES = ("SPLENDOR_URL", "EMAIL_URL", "CELERY_BROKER_URL")


class RoleCommand(DatabaseCommand):
    """A command that refuses to start without the settings that separate processes must share."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if missing := [name for name in _REQUIRED_VARIABLES if not environment.text(name)]:
            raise ImproperlyConfigured(f"separate roles need {' and '.join(missing)}. `splendor serve` needs none.")
        return super().execute(*args, **options)
