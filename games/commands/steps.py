"""Runs one command so that its refusal or its crash affects no other command of the same mail."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from games.core.declined import Declined
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.text import _, command_word

from .submission import AnySubmission

log = logging.getLogger(__name__)


@contextmanager
def step(submission: AnySubmission, name: str) -> Iterator[None]:
    """Run one command in a savepoint, so that its failure rolls back only its own changes."""
    with report_errors(submission, name):
        with atomic_write():
            yield
        submission.carried_out = True


@contextmanager
def report_errors(submission: AnySubmission, name: str) -> Iterator[None]:
    """Put a refusal into the answer. For a mail, do so with a crash too; a page or the API shows its own error."""
    before = deepcopy(vars(submission.answer))
    try:
        yield
    except Declined as declined:
        submission.answer.refuse(declined)
        submission.answer.refuses_vacation |= name == "vacation"
    except DATABASE_OUTAGE:  # the database is failing, so the whole mail is processed again later
        raise
    except Exception as error:
        if not submission.by_mail:
            raise
        log.exception("%s the command %r crashed", submission.log_label, name or "in the lobby")
        vars(submission.answer).update(before)  # the command's changes were rolled back, so it must not report them
        submission.player.refresh_from_db()
        submission.crashes[name] = type(error).__name__
        submission.answer.refuse(crash_refusal(name))


def crash_refusal(name: str = "") -> Declined:
    """Return what a player is told when the named command, or with no name the whole mail, has crashed."""
    if name == "move":
        message = _("Something went wrong on our side, so your move was not played. Please send it again.")
    elif name:
        message = _(
            "Something went wrong on our side, so “{command}” was not carried out. Please send it again.",
            command=command_word(name),
        )
    else:
        message = _("Something went wrong on our side, so nothing has changed. Please send your mail again.")
    return Declined(message, code="crashed")
