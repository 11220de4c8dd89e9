"""Settings for background work: Celery, leases on rows, and outage detection.

A task only points to a database row, and the sweep finds any row that was missed. So no task needs a result, an
acknowledgement or a retry.
"""

from django.core.exceptions import ImproperlyConfigured

from splendor_site import environment

BROKER_URL = environment.text("CELERY_BROKER_URL")
if BROKER_URL and not BROKER_URL.startswith(
    ("redis://", "rediss://", "redis+socket://", "amqp://", "amqps://", "pyamqp://")
):
    raise ImproperlyConfigured("CELERY_BROKER_URL must begin with redis://, rediss://, amqp:// or amqps://")

LEASE_SECONDS = environment.number("SPLENDOR_LEASE_SECONDS", 10, 3, 600)  # see games.core.leases
OUTAGE_SECONDS = environment.number("SPLENDOR_OUTAGE_SECONDS", 20, 5, 600)  # see games.clocks.outages
REVIEW_AT_END = environment.flag("SPLENDOR_REVIEW_AT_END", True)  # off: a review begins only when its page is opened
WARM_UP = environment.flag("SPLENDOR_WARM_UP", True)  # see splendor_site.server.warm_up

CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_DISABLE_RATE_LIMITS = True
