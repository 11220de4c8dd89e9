"""Leases on rows of slow work, so that only one worker sends a mail or runs a job.

A lease moves the row's `due_at` a few seconds ahead, and a background thread renews it while the work goes on. If the
worker dies, the row falls due again and another worker takes it.
"""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from games.models import Erasure, Job, OutgoingMail

from . import fast_queries
from .transactions import atomic_write, unflushed_write

log = logging.getLogger(__name__)

LEASE_DURATION = timedelta(seconds=settings.LEASE_SECONDS)
_RENEWAL_INTERVAL_SECONDS = LEASE_DURATION.total_seconds() * 0.3
_MIN_RENEWAL_AGE_SECONDS = LEASE_DURATION.total_seconds() * 0.1  # most work ends sooner, and needs no renewal
_WorkModel = type[Erasure] | type[Job] | type[OutgoingMail]

_claimed_at: dict[tuple[_WorkModel, int], float] = {}  # this process's leases, in monotonic time
_renewer: threading.Thread | None = None
_renewer_lock = threading.Lock()


@contextmanager
def claim(model: _WorkModel, pk: int) -> Iterator[bool]:
    """Lease a row for the length of the block. Yields False if the row is not due or another worker has it.

    The row falls due again when the lease ends, unless the block deletes it or changes its `due_at`.
    """
    now = timezone.now()
    with unflushed_write():  # a power cut that undoes the lease also ends its holder
        claimed = fast_queries.update(model, {"id": pk, "due_at__lte": now}, due_at=now + LEASE_DURATION)
    if not claimed:
        yield False
        return
    _claimed_at[model, pk] = time.monotonic()
    _start_renewer()
    try:
        yield True
    finally:
        _claimed_at.pop((model, pk), None)


def _start_renewer() -> None:
    """Start the thread that renews leases, unless it is running."""
    global _renewer
    with _renewer_lock:
        if _renewer is None or not _renewer.is_alive():
            _renewer = threading.Thread(target=_renew_forever, name="leases", daemon=True)
            _renewer.start()


def _renew_forever() -> None:
    while True:
        time.sleep(_RENEWAL_INTERVAL_SECONDS)
        rows = [row for row, since in _claimed_at.copy().items() if time.monotonic() - since > _MIN_RENEWAL_AGE_SECONDS]
        try:
            for model, pk in rows:
                until = timezone.now() + LEASE_DURATION
                with atomic_write():  # the filter skips a row that was finished meanwhile, or postponed past `until`
                    model.objects.filter(pk=pk, due_at__lte=until).update(due_at=until)
        except DatabaseError as error:
            log.warning("could not renew a claim: %s", type(error).__name__)
        finally:
            if rows:
                close_old_connections()
