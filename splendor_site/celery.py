"""Celery, on the operator's broker or on one inside the process."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from uuid import uuid4

from celery import Celery
from django.conf import settings
from django.db import close_old_connections

from games.core.queue import Broker
from games.jobs.tasks import TASKS

_STALE_AFTER = timedelta(minutes=1)  # by then the sweep has pointed the work out again
_NEVER_HANG = {"socket_timeout": 5, "socket_connect_timeout": 2, "max_retries": 0}


def make_app() -> Celery:
    # Celery's Django fixup would reopen the database for every task.
    app = Celery("splendor", fixups=[], set_as_current=False)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    if settings.BROKER_URL:
        app.conf.update(broker_url=settings.BROKER_URL, broker_transport_options=_NEVER_HANG)
    else:
        app.conf.update(broker_url="memory://localhost", broker_transport="splendor_site.server.broker:Transport")
    for name, task in TASKS.items():
        app.task(name=name, shared=False)(_with_fresh_connections(task.run))
    return app


def connect() -> None:
    """Let this process wake workers."""
    app = make_app()
    app.set_default()  # where a worker thread looks its task up
    Broker.send = partial(_send, app)


def broker_answers() -> bool:
    with make_app().connection_for_write(connect_timeout=2) as line:
        line.ensure_connection(max_retries=0)
    return True


def _send(app: Celery, task: str, subject: object) -> None:
    """A message of Celery's protocol 2. `send_task` spends three times as long on options that we never use."""
    queue, stale = app.amqp.queues[TASKS[task].queue], datetime.now(UTC) + _STALE_AFTER
    headers = {"lang": "py", "task": task, "id": str(uuid4()), "expires": stale.isoformat(), "ignore_result": True}
    with app.producer_or_acquire() as producer:
        body: object = [[subject], {}, {}]
        producer.publish(body, queue.name, headers=headers, serializer="json", exchange="", declare=[queue])


def _with_fresh_connections(run: Callable[[Any], None]) -> Callable[[Any], None]:
    def task(subject: Any) -> None:
        try:
            run(subject)
        finally:
            close_old_connections()

    return task
