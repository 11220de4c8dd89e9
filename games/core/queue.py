"""Sends tasks to workers through the broker. A lost task is harmless: its work is a row, which the sweep finds."""

import logging
import time
from collections.abc import Callable
from functools import partial

from django.db import transaction

log = logging.getLogger(__name__)
_BACKOFF_SECONDS = 5.0


class Broker:
    """This process's way to send a task, and its back-off after a failure."""

    send: Callable[[str, object], None] | None = None  # set by a process that has a broker
    backoff_until = 0.0  # a `time.monotonic()` value; tasks before it are not sent


def enqueue(task: str, subject: object) -> None:
    """Run `games.jobs.tasks.<task>(subject)` once the current transaction has committed."""
    if Broker.send:
        transaction.on_commit(partial(_send, task, subject))


def _send(task: str, subject: object) -> None:
    if Broker.send is None or time.monotonic() < Broker.backoff_until:
        return
    try:
        Broker.send(task, subject)
    except Exception as error:  # the work is stored, so a broker that is down must not fail the caller
        Broker.backoff_until = time.monotonic() + _BACKOFF_SECONDS
        log.warning(
            "the broker took no task (%s); the sweep will find the work",
            type(error).__name__,
            exc_info=True,
            extra={"repeats": True},
        )
