"""What workers do, by name, and the queue of each. A task only says "look at this row now"."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.mail import outbox, sorting
from games.play import timeouts
from games.sweep import sweep
from games.thinking import moves, reviews
from games.tidying import tidy
from games.webhooks.delivery import send_webhook


class Task(NamedTuple):
    queue: str
    run: Callable[[Any], None]


TASKS = {
    "read_mail": Task("inbox", sorting.read_waiting),
    "look_at_clock": Task("inbox", timeouts.look_at_clock),
    "sweep": Task("inbox", lambda _: sweep()),
    "send_mail": Task("outbox", outbox.send_mail),
    "make_bot_move": Task("thinking", moves.make_bot_move),
    "send_webhook": Task("webhooks", send_webhook),
    "write_review": Task("reviews", reviews.write_review),
    "tidy": Task("chores", lambda _: tidy()),
}
QUEUES = tuple(dict.fromkeys(task.queue for task in TASKS.values()))
