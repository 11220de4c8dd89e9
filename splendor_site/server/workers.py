"""Runs one Celery worker for each queue, as a thread of this process. It hands each task to the queue's TaskPool.

That relies on internals of Celery's worker, so pyproject.toml caps its version.
"""

import threading
import time
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import nullcontext
from typing import Any

from celery import Celery
from celery.worker import WorkController, state
from django.conf import settings
from django.db import close_old_connections

from games.core.queue import Broker, as_backlog
from games.core.uninterrupted import uninterrupted
from games.jobs.tasks import TASKS
from games.mail.send.channel import check_settings
from splendor_site.celery import connect_queue, make_app

from .task_pool import LaneSize, TaskPool
from .warm_up import warm_up_in_background

_ONE = LaneSize(1, 1)
# The prompt lane and the backlog's. Mail and webhooks wait on other servers, so a send that hangs frees its place.
_LANES = {
    "inbox": (LaneSize(1, 2, 0.5), _ONE),
    "outbox": (LaneSize(4, 24, 0.25), LaneSize(4, 8, 3)),
    "webhooks": (LaneSize(2, 8, 0.5), LaneSize(2, 4, 3)),
    "thinking": (_ONE, _ONE),
    "master": (None, _ONE),
    "reviews": (None, _ONE),
    "chores": (None, LaneSize(1, 3)),
    "puzzles": (None, _ONE),
}
_TASKS_OF_A_MOVE = ("read_mail", "send_mail")
_STOP_TIMEOUT_SECONDS = 40.0  # longer than the timeout for sending a mail
_STOP_SECONDS_OF_SEARCHES = {"master": 2.0, "reviews": 1.0, "puzzles": 0.0}


class _Worker(WorkController):
    def should_use_eventloop(self) -> bool:
        return False  # Celery has one event loop a process, and this process has a worker for each queue


class Workers:
    def __init__(self, queues: Collection[str]) -> None:
        check_settings()
        connect_queue()
        pool_of = {name: task.own_pool or task.queue for name, task in TASKS.items() if task.queue in queues}
        self.pools = {pool: TaskPool(pool, _run_task, *_LANES[pool]) for pool in pool_of.values()}
        handlers = {name: _submitter(self.pools[pool], name) for name, pool in pool_of.items()}
        if not settings.BROKER_URL:
            _hand_prompt_tasks_over(handlers)
        make_app(handlers).set_default()  # worker threads look their tasks up in the default app
        self.threads = [
            threading.Thread(target=_make_worker(queue, make_app(handlers)).start, name=queue, daemon=True)
            for queue in queues
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()
        if self.pools.keys() & {"master", "reviews"}:
            warm_up_in_background()

    def stop(self) -> None:
        """Wait for the running tasks to finish, except a long search, which starts over after a restart."""
        state.should_stop = 0  # type: ignore[assignment]  # an exit code; None means keep running
        deadline = time.monotonic() + _STOP_TIMEOUT_SECONDS
        for pool in self.pools.values():
            pool.stop()
        for name, pool in self.pools.items():
            pool.join(_STOP_SECONDS_OF_SEARCHES.get(name, deadline - time.monotonic()))
        for thread in self.threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def is_alive(self) -> bool:
        return all(thread.is_alive() for thread in self.threads)


def _submitter(pool: TaskPool, name: str) -> Callable[[Any], None]:
    def submit(subject: Any) -> None:
        is_backlog = isinstance(subject, list)
        pool.submit(name, subject if is_backlog else [subject], is_backlog)

    return submit


def _hand_prompt_tasks_over(handlers: Mapping[str, Callable[[Any], None]]) -> None:
    """Give prompt tasks straight to their pools, since the in-memory broker could only bring them back here.

    Their way through Celery and its worker's thread was measured at a sixth of a move's processor time.
    """
    publish = Broker.send
    assert publish is not None

    def send(task: str, subject: object) -> None:
        if task in handlers and not isinstance(subject, list):
            handlers[task](subject)
        else:
            publish(task, subject)

    Broker.send = send


def _make_worker(queue: str, app: Celery) -> WorkController:
    return _Worker(
        app=app,
        hostname=f"{queue}@splendor",
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )


def _run_task(name: str, subject: Hashable, is_backlog: bool) -> None:
    task = TASKS[name]
    try:
        with (
            as_backlog() if is_backlog and not task.answers_a_player else nullcontext(),
            uninterrupted() if name in _TASKS_OF_A_MOVE and not is_backlog else nullcontext(),
        ):
            task.run(subject)
    finally:
        close_old_connections()  # as Django does after a request
