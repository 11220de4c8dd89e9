"""Runs one Celery worker for each queue, as threads of this process.

That relies on internals of Celery's worker, so pyproject.toml caps its version.
"""

import threading
from collections.abc import Iterable

from celery.worker import WorkController, state

from games.mail.send.channel import check_settings
from splendor_site.celery import connect_queue, make_app

# These queues wait on other servers, and one slow server must not delay the rest. Other queues get one thread.
_THREADS_BY_QUEUE = {"outbox": 4, "webhooks": 4}
_STOP_TIMEOUT_SECONDS = 40.0  # longer than the timeout for sending a mail


class _Worker(WorkController):
    def should_use_eventloop(self) -> bool:
        return False  # Celery has one event loop a process, and this process has a worker for each queue


class Workers:
    def __init__(self, queues: Iterable[str]) -> None:
        check_settings()
        connect_queue()
        self.threads = [threading.Thread(target=_make_worker(queue).start, name=queue, daemon=True) for queue in queues]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        """Wait for the running tasks to finish, except a game review, which starts over after a restart."""
        state.should_stop = 0  # type: ignore[assignment]  # an exit code; None means keep running
        for thread in self.threads:
            thread.join(1 if thread.name == "reviews" else _STOP_TIMEOUT_SECONDS)

    def is_alive(self) -> bool:
        return all(thread.is_alive() for thread in self.threads)


def _make_worker(queue: str) -> WorkController:
    threads = _THREADS_BY_QUEUE.get(queue, 1)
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
