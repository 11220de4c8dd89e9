from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "splendor_site"

    def ready(self) -> None:
        if settings.BROKER_URL:
            from games.web.health.probes import PROBES, Probe

            from .celery import broker_answers, connect

            connect()
            PROBES["broker"] = Probe(broker_answers)
