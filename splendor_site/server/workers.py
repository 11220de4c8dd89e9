"""Celery workers, as threads."""

import threading
from collections.abc import Iterable

from celery.worker import WorkController, state

from games.mail.send.channel import check_settings
from splendor_site.celery import connect, make_app

_THREADS = {"outbox": 4, "webhooks": 4}  # these wait on other servers, and a slow one must hold up nobody else
_PATIENCE = 40.0  # seconds; longer than a mail server may take


class _Worker(WorkController):
    def should_use_eventloop(self) -> bool:
        return False  # a process has only one, and we have a worker for each queue


class Workers:
    def __init__(self, queues: Iterable[str]) -> None:
        check_settings()
        connect()
        self.threads = [threading.Thread(target=_worker(queue).start, name=queue, daemon=True) for queue in queues]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        """Returns once the work in hand is done. A review is not waited for: it begins again."""
        state.should_stop = 0  # type: ignore[assignment]  # the exit code; None means go on
        for thread in self.threads:
            thread.join(1 if thread.name == "reviews" else _PATIENCE)

    def is_alive(self) -> bool:
        return all(thread.is_alive() for thread in self.threads)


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
