"""Playing in the test's own process: real mail in and out, with `work()` in place of the workers."""

import uuid
from email import message_from_bytes, policy
from email.utils import formatdate, parseaddr

from django.utils import timezone

from games import sweep
from games.mail import inbox
from games.models import MailboxMail
from games.records import importing
from games.tables import table_of
from games.tasks import TASKS
from games.transactions import writing

from .cases import recorded

NAMES = ("Ada", "Ben", "Cleo", "Dara")


class Mail:
    def __init__(self, to, raw):
        self.to, self.raw = to, bytes(raw)
        self.message = message_from_bytes(self.raw, policy=policy.default)
        self.kind = self.message["X-Splendor-Kind"]
        self.game = self.message["X-Splendor-Game"]
        self.position = int(self.message["X-Splendor-Position"] or -1)
        self.subject = str(self.message["Subject"])
        self.reply_to = parseaddr(str(self.message["Reply-To"] or self.message["From"]))[1]

    @property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def words(self):
        """The text on one line, for finding a sentence however it was wrapped."""
        return " ".join(self.text.split())

    @property
    def html(self):
        part = self.message.get_body(("html",))
        return part.get_content() if part else ""

    def answer(self, text, **headers):
        """The bytes of a plain reply. Give a header as None to leave it out."""
        head = {
            "From": self.to,
            "To": self.reply_to,
            "Subject": "Re: Splendor",
            "Date": formatdate(),
            "Message-ID": f"<{uuid.uuid4().hex}@example.org>",
            "In-Reply-To": self.message["Message-ID"],
            "Content-Type": "text/plain; charset=utf-8",
        } | {name.replace("_", "-"): value for name, value in headers.items()}
        lines = [f"{name}: {value}" for name, value in head.items() if value is not None]
        return "\r\n".join([*lines, "", *text.split("\n"), ""]).encode()


def work():
    """Do all that is due, until nothing is."""
    for _ in range(2000):
        due = sweep.due_work(timezone.now())
        if not due:
            return
        for task, subject in due:
            TASKS[task].run(subject)
    raise AssertionError(f"work never ends: {due}")


def open_game(record=None, played=0, seats=None, **options):
    """Import a recorded game after `played` moves, for ada@example.org, ben@… and so on. Returns its Table."""
    record = record or recorded()
    usual = [{"name": name, "email": f"{name.lower()}@example.org"} for name in NAMES[: record["players"]]]
    seats = [seat | given for seat, given in zip(usual, seats or [{}] * len(usual), strict=True)]
    with writing():
        game = importing.store(importing.check(record | {"moves": record["moves"][:played], "seats": seats, **options}))
    work()
    return table_of(game)


def mails(to, kind=None):
    """What has been sent to an address, or to "ada" for ada@example.org, oldest first."""
    address = to if "@" in to else f"{to}@example.org"
    sent = [Mail(row.address, row.raw) for row in MailboxMail.objects.filter(address=address).order_by("pk")]
    return [mail for mail in sent if kind in (None, mail.kind)]


def last_mail(to, kind=None):
    return mails(to, kind)[-1]


def reply(mail, text, **headers):
    inbox.accept(mail.answer(text, **headers), way="test", recipient=mail.reply_to, envelope_sender=mail.to)
    work()


def moves_of(table):
    return [str(entry) for entry in table_of(table.game.pk).history.entries]
