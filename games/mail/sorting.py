"""Reading stored mail, each once, and handing it to whatever it is for."""

import logging
import traceback
from collections.abc import Callable
from functools import partial

from django.db import InterfaceError, OperationalError

from games import notices
from games.models import IncomingMail
from games.orders.finding import orders_in_mail
from games.tokens import Purpose
from games.transactions import writing

from . import bounces, new_games, replies
from .reading import Unreadable, read

log = logging.getLogger(__name__)


class _ReadMeanwhile(Exception):
    """Another worker was quicker, so all that this one did is rolled back."""


def read_waiting(seat_id: int | None) -> None:
    """Read one seat's waiting mail in the order that it came; for None, the mail that has no seat."""
    waiting = IncomingMail.objects.filter(seat=seat_id, state=IncomingMail.State.WAITING).order_by("pk")
    while mails := list(waiting.select_related("seat__player", "seat__game")[:2]):  # each may be 25 MB
        for mail in mails:
            _read_once(mail)
        if len(mails) == 1:
            return


def _read_once(mail: IncomingMail) -> None:
    try:
        act = _prepare(mail)
        with writing(), notices.caused_by(mail.pk):
            outcome = act()
            if not _settle(mail, IncomingMail.State.DONE, outcome):
                raise _ReadMeanwhile
        log.info("in=%d %s", mail.pk, outcome)
    except _ReadMeanwhile:
        pass
    except (OperationalError, InterfaceError):  # the database's trouble, not the mail's: it stays waiting
        raise
    except Exception as crash:
        # An exception's own message may quote the mail, so only its place is logged.
        log.error(
            "in=%d crashed: %s\n%s", mail.pk, type(crash).__name__, "".join(traceback.format_tb(crash.__traceback__))
        )
        with writing():
            _settle(mail, IncomingMail.State.CRASHED, f"crashed: {type(crash).__name__}")


def _settle(mail: IncomingMail, state: str, outcome: str) -> bool:
    waiting = IncomingMail.objects.filter(pk=mail.pk, state=IncomingMail.State.WAITING)
    return bool(waiting.update(state=state, outcome=outcome[:200]))


def _prepare(mail: IncomingMail) -> Callable[[], str]:
    """Do the slow reading now, with nothing locked. What is returned acts on it, and says what became of the mail."""
    if mail.purpose == Purpose.DOCTOR:
        return lambda: "the doctor's mail came back"
    try:
        letter = read(bytes(mail.raw), mail.envelope_sender)
    except Unreadable as problem:
        return partial(replies.refuse_unreadable, mail, problem)
    if letter.report:
        return partial(bounces.heed, letter.report)
    if letter.robot:
        return lambda: f"ignored: {letter.robot}"
    orders = orders_in_mail(letter.head.fresh_subject, letter.writings())
    if mail.purpose is None and orders.asks("new"):
        lines = [letter.head.fresh_subject, *next(letter.writings(), [])[:20]]
        return partial(new_games.ask_for_game, letter.head, orders, lines)
    if mail.seat is None:
        return lambda: "ignored: it leads to no seat"
    return partial(replies.follow, mail, mail.seat, orders)
