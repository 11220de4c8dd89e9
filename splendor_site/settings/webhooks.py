"""The setting that lists the private networks which players' webhooks may reach."""

from ipaddress import ip_network

from django.core.exceptions import ImproperlyConfigured

from splendor_site import environment

try:
    WEBHOOK_NETWORKS = [ip_network(name, strict=False) for name in environment.names("SPLENDOR_WEBHOOK_NETWORKS")]
except ValueError as _error:
    raise ImproperlyConfigured(f"SPLENDOR_WEBHOOK_NETWORKS must list networks like 10.1.0.0/16: {_error}") from None
