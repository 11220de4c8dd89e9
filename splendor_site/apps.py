"""The project's Django app config. If a broker is set, it connects the task queue and adds a health check for it."""

from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "splendor_site"

    def ready(self) -> None:
        if settings.BROKER_URL:
            from games.web.health.probes import PROBES, Probe

            from .celery import connect_queue, is_broker_reachable

            connect_queue()
            PROBES["broker"] = Probe(is_broker_reachable)
