"""The table of background tasks: each one's name, queue and function.

A task carries only an id. Its function reads that row, and does nothing if the work is done already.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.mail.inbound import process
from games.models import Job
from games.notices import delivery
from games.play import follow_ups, stand_in_delay, timeouts
from games.privacy.erasure import finish_erasure
from games.puzzles import subscriptions

from . import bot_moves, reviews
from .alerts import send_alerts
from .cleanup import clean_up
from .fair_order import FairOrder
from .mail_watch import watch_mail
from .puzzles import make_puzzles
from .sweep import sweep
from .tournaments import advance_tournament


class Task(NamedTuple):
    queue: str
    run: Callable[[Any], None]
    answers_a_player: bool = False  # the tasks that it causes are prompt, even if the sweep found it
    own_pool: str = ""  # names threads of its own, so that the queue's other tasks never wait for it


TASKS = {
    "read_mail": Task("inbox", process.process_waiting_mail, answers_a_player=True),
    "look_at_clock": Task("inbox", timeouts.check_clock),
    "end_stand_in_delay": Task("inbox", stand_in_delay.end_if_due),
    "follow_up": Task("inbox", follow_ups.run_follow_ups),
    "sweep": Task("inbox", lambda _: sweep()),
    "send_mail": Task("outbox", delivery.deliver),
    "make_bot_move": Task("thinking", bot_moves.make_bot_move),
    "make_master_move": Task(
        "thinking", FairOrder(Job.Kind.MASTER, bot_moves.make_bot_move), answers_a_player=True, own_pool="master"
    ),
    "send_webhook": Task("webhooks", delivery.deliver),
    "send_push": Task("webhooks", delivery.deliver),
    "write_review": Task("reviews", FairOrder(Job.Kind.REVIEW, reviews.write_review), answers_a_player=True),
    "finish_erasure": Task("chores", finish_erasure),
    "advance_tournament": Task("chores", advance_tournament),
    "mail_puzzle": Task("chores", subscriptions.mail_if_due),
    "make_puzzles": Task("chores", lambda _: make_puzzles(), own_pool="puzzles"),
    "tidy": Task("chores", lambda _: clean_up()),
    "watch_mail": Task("chores", lambda _: watch_mail()),
    "send_alerts": Task("chores", lambda _: send_alerts()),
}
QUEUES = tuple(dict.fromkeys(task.queue for task in TASKS.values()))
