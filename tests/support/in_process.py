"""Plays games by mail inside the test's process, with `run_due_tasks()` in place of the workers."""

from django.utils import timezone

from games.core.loaded_game import load_game
from games.core.transactions import atomic_write
from games.jobs import sweep
from games.jobs.tasks import TASKS
from games.mail.inbound import inbox
from games.models import MailboxMail
from games.records import importer

from .cases import recorded
from .received_mail import NAMES, Mail


def run_due_tasks():
    """Run every task that is due, including those that the tasks themselves cause."""
    for _ in range(2000):
        due = sweep.due_work(timezone.now())
        if not due:
            return
        for task, subject in due:
            TASKS[task].run(subject)
    raise AssertionError(f"work never ends: {due}")


def import_game(record=None, played=0, seats=None, **options):
    """Import a record's first `played` moves for ada@example.org, ben@… and so on, and return the LoadedGame."""
    record = record or recorded()
    defaults = [{"name": name, "email": f"{name.lower()}@example.org"} for name in NAMES[: record["players"]]]
    seats = [seat | given for seat, given in zip(defaults, seats or [{}] * len(defaults), strict=True)]
    with atomic_write():
        game = importer.store(
            importer.validate(record | {"moves": record["moves"][:played], "seats": seats, **options})
        )
    run_due_tasks()
    return load_game(game)


def mails(to, kind=None):
    """Return the mails sent to an address, oldest first. "ada" is short for ada@example.org."""
    address = to if "@" in to else f"{to}@example.org"
    sent = [Mail(row.address, row.raw) for row in MailboxMail.objects.filter(address=address).order_by("pk")]
    return [mail for mail in sent if kind in (None, mail.kind)]


def last_mail(to, kind=None):
    return mails(to, kind)[-1]


def reply(mail, text, **headers):
    """Answer `mail` with `text`, and run the tasks that follow."""
    inbox.accept(mail.answer(text, **headers), way="test", recipient=mail.reply_to, envelope_sender=mail.to)
    run_due_tasks()


def moves_of(loaded):
    return [str(entry) for entry in load_game(loaded.game.pk).history.entries]
