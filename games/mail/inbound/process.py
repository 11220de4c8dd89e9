"""Reading stored mail, each once, and handing it to whatever it is for."""

import logging
import traceback
from collections.abc import Callable
from functools import partial

from django.db import InterfaceError, OperationalError

from games.core import fast_queries
from games.core.tokens import Purpose
from games.core.transactions import atomic_write
from games.mail.parse import Unreadable, parse_mail
from games.models import Game, IncomingMail, Player, Seat
from games.notices import outbox
from games.reader.intent import read_mail_intent

from . import bounces, new_games, replies

log = logging.getLogger(__name__)
_WAITING_FOR_A_SEAT = """
    games_incomingmail JOIN games_seat ON games_seat.id = seat_id JOIN games_game ON games_game.id = game_id
    LEFT JOIN games_player ON games_player.id = player_id
    WHERE seat_id = %s AND state = 'waiting' ORDER BY games_incomingmail.id LIMIT 2
"""


class _ReadMeanwhile(Exception):
    """Another worker was quicker, so all that this one did is rolled back."""


def process_waiting_mail(seat_id: int | None) -> None:
    """Read one seat's waiting mail in the order that it came; for None, the mail that has no seat."""
    while mails := _next_two(seat_id):
        for mail in mails:
            _read_once(mail)
        if len(mails) == 1:
            return


def _next_two(seat_id: int | None) -> list[IncomingMail]:
    """No more, since each may have 25 MB."""
    if seat_id is None:
        return list(IncomingMail.objects.filter(seat=None, state=IncomingMail.State.WAITING).order_by("pk")[:2])
    found = fast_queries.fetch((IncomingMail, Seat, Player, Game), _WAITING_FOR_A_SEAT, seat_id)
    for mail, seat, player, game in found:
        mail.seat, seat.player, seat.game = seat, player, game
    return [mail for mail, *_others in found]


def _read_once(mail: IncomingMail) -> None:
    try:
        act = _prepare(mail)
        with atomic_write(), outbox.caused_by(mail.pk):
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
        with atomic_write():
            _settle(mail, IncomingMail.State.CRASHED, f"crashed: {type(crash).__name__}")


def _settle(mail: IncomingMail, state: str, outcome: str) -> bool:
    waiting = {"id": mail.pk, "state": IncomingMail.State.WAITING}
    settled = {"state": state, "outcome": outcome[:200]}
    if fast_queries.update(IncomingMail, waiting | {"emptied": False}, **settled):
        return True
    # An account was erased while the mail waited, so its words go now.
    return bool(fast_queries.update(IncomingMail, waiting, **settled, raw=b"", sender="", envelope_sender=None))


def _prepare(mail: IncomingMail) -> Callable[[], str]:
    """Do the slow reading now, with nothing locked. What is returned acts on it, and says what became of the mail."""
    if mail.purpose == Purpose.DOCTOR:
        return lambda: "the doctor's mail came back"
    try:
        parsed = parse_mail(bytes(mail.raw), mail.envelope_sender)
    except Unreadable as problem:
        return partial(replies.refuse_unreadable, mail, problem)
    if parsed.report:
        return partial(bounces.handle_report, parsed.report)
    if parsed.robot:
        return lambda: f"ignored: {parsed.robot}"
    intent = read_mail_intent(parsed.head.fresh_subject, parsed.reply_texts())
    if mail.purpose is None and intent.asks("new"):
        lines = [parsed.head.fresh_subject, *next(parsed.reply_texts(), [])[:20]]
        return partial(new_games.request_game, parsed.head, intent, lines)
    if mail.seat is None:
        return lambda: "ignored: it leads to no seat"
    return partial(replies.follow, mail, mail.seat, intent)
