"""Which tasks pass through Celery: all of them on the operator's broker, and only the backlog without one."""

import pytest

from games.core import queue
from splendor_site import celery
from splendor_site.server import workers
from splendor_site.server.task_pool import TaskPool


@pytest.mark.parametrize(("broker", "direct"), [("", [("send_mail", [1], False)]), ("redis://", [])])
def test_a_prompt_task_skips_only_the_in_memory_broker(settings, monkeypatch, broker, direct):
    published, submitted = [], []
    settings.BROKER_URL = broker
    monkeypatch.setattr(queue.Broker, "send", None)  # so that it is restored
    monkeypatch.setattr(celery, "_send", lambda _app, *task: published.append(task))
    monkeypatch.setattr(TaskPool, "submit", lambda _pool, *work: submitted.append(work))
    workers.Workers(["outbox"])
    tasks = [("send_mail", 1), ("send_mail", [2, 3]), ("read_mail", 4)]
    for task in tasks:
        queue.Broker.send(*task)
    assert (submitted, published) == (direct, tasks[len(direct) :])
