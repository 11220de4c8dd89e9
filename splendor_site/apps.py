from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "splendor_site"

    def ready(self) -> None:
        if settings.BROKER_URL:
            from .celery import connect

            connect()
