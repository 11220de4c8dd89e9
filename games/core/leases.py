"""Claims on rows of slow work. A claim lasts seconds and is renewed while its worker lives."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from games.models import Job, OutgoingMail

from . import fast_queries
from .transactions import atomic_write

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
_RENEW_EVERY = 3.0
_Work = type[Job] | type[OutgoingMail]

_held: dict[tuple[_Work, int], float] = {}
_renewer: threading.Thread | None = None
_starting = threading.Lock()


@contextmanager
def claim(work: _Work, pk: int) -> Iterator[bool]:
    """True for the one worker that gets the row, if it is due. Unless that worker settles it, it falls due again."""
    now = timezone.now()
    with atomic_write():
        got = fast_queries.update(work, {"id": pk, "due_at__lte": now}, due_at=now + LEASE)
    if not got:
        yield False
        return
    _held[work, pk] = time.monotonic()
    _keep_renewing()
    try:
        yield True
    finally:
        _held.pop((work, pk), None)


def _keep_renewing() -> None:
    global _renewer
    with _starting:
        if _renewer is None or not _renewer.is_alive():
            _renewer = threading.Thread(target=_renew_forever, name="leases", daemon=True)
            _renewer.start()


def _renew_forever() -> None:
    while True:
        time.sleep(_RENEW_EVERY)
        slow = [claim for claim, since in _held.copy().items() if time.monotonic() - since > 1]
        try:
            for work, pk in slow:
                until = timezone.now() + LEASE
                with atomic_write():  # a row that was settled meanwhile is due later, or never
                    work.objects.filter(pk=pk, due_at__lte=until).update(due_at=until)
        except DatabaseError as problem:
            log.warning("could not renew a claim: %s", type(problem).__name__)
        finally:
            if slow:
                close_old_connections()
