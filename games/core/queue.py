"""Telling a worker to look at a row now. It is only a hint: the sweep finds whatever no worker heard of."""

import logging
import time
from collections.abc import Callable
from functools import partial

from django.db import transaction

log = logging.getLogger(__name__)
_REST_AFTER_FAILURE = 5.0


class Broker:
    send: Callable[[str, object], None] | None = None  # set by a process that has a broker
    resting_until = 0.0


def enqueue(task: str, subject: object) -> None:
    """Run `games.jobs.tasks.<task>(subject)` once the current transaction has committed."""
    if Broker.send:
        transaction.on_commit(partial(_send, task, subject))


def _send(task: str, subject: object) -> None:
    if Broker.send is None or time.monotonic() < Broker.resting_until:
        return
    try:
        Broker.send(task, subject)
    except Exception as problem:  # the work is stored, so a broker that is down must fail nobody
        Broker.resting_until = time.monotonic() + _REST_AFTER_FAILURE
        log.warning(
            "the broker took no task (%s); the sweep will find the work",
            type(problem).__name__,
            exc_info=True,
            extra={"repeats": True},
        )
