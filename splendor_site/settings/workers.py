"""Celery. A task only says "look at this row now", so none needs a result, an acknowledgement or a retry."""

from django.core.exceptions import ImproperlyConfigured

from splendor_site import environment

BROKER_URL = environment.text("CELERY_BROKER_URL")
if BROKER_URL and not BROKER_URL.startswith(
    ("redis://", "rediss://", "redis+socket://", "amqp://", "amqps://", "pyamqp://")
):
    raise ImproperlyConfigured("CELERY_BROKER_URL must begin with redis://, rediss://, amqp:// or amqps://")

CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_DISABLE_RATE_LIMITS = True
