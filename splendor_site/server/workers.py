"""Celery workers and the sweep, as threads."""

import logging
import threading

from celery.worker import WorkController, state
from django.db import close_old_connections

from games.sweep import sweep
from games.tasks import QUEUES
from splendor_site.celery import connect, make_app

log = logging.getLogger(__name__)

SWEEP_EVERY = 1.0  # seconds
_THREADS = {"outbox": 4, "webhooks": 4}  # these wait on other servers, and a slow one must hold up nobody else


class _Worker(WorkController):
    def should_use_eventloop(self) -> bool:
        return False  # a process has only one, and we have a worker for each queue


class Workers:
    def __init__(self) -> None:
        connect()
        self.stopping = threading.Event()
        self.threads = [threading.Thread(target=_worker(queue).start, name=queue, daemon=True) for queue in QUEUES]
        self.threads.append(threading.Thread(target=self._sweep, name="sweep", daemon=True))

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        """Returns once the work in hand is done."""
        self.stopping.set()
        state.should_stop = 0
        for thread in self.threads:
            thread.join()

    def _sweep(self) -> None:
        while not self.stopping.is_set():
            try:
                sweep()
            except Exception as problem:
                log.error("the sweep failed: %s", type(problem).__name__)
            finally:
                close_old_connections()
            self.stopping.wait(SWEEP_EVERY)


def _worker(queue: str) -> WorkController:
    threads = _THREADS.get(queue, 1)
    return _Worker(
        app=make_app(),
        hostname=f"{queue}@splendor",
        queues=[queue],
        pool_cls="threads" if threads > 1 else "solo",
        concurrency=threads,
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
