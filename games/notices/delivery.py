"""Sending what is due, at least once: claim the row, send outside any transaction, then mark it."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.clocks import quiet_hours
from games.clocks.deadlines import start_clock
from games.core import fast_queries
from games.core.leases import claim
from games.core.loaded_game import load_game
from games.core.transactions import atomic_write
from games.mail import send as sending
from games.mail.compose import NoticeContext, write
from games.mail.send import Undeliverable
from games.models import OutgoingMail, Player, Seat
from games.play.mail_hours import plan_digest
from games.play.turns import games_waiting_for

from . import outbox

log = logging.getLogger(__name__)

Deliver = Callable[[NoticeContext], str | None]
State = OutgoingMail.State
_MINUTE, _HOUR = 60, 3600
BACK_OFF = (15, 30, 2 * _MINUTE, 5 * _MINUTE, 15 * _MINUTE, 30 * _MINUTE, _HOUR)  # seconds; the last one repeats
GIVE_UP_AFTER = 125  # attempts: five days
_MAIL_AND_SEAT = "games_outgoingmail LEFT JOIN games_seat ON games_seat.id = seat_id WHERE games_outgoingmail.id = %s"


def send_mail(mail_id: int) -> None:
    send(mail_id, _by_mail)


def send(mail_id: int, deliver: Deliver) -> None:
    """`deliver` returns the provider's id, or None where nothing is left to say. It raises Undeliverable."""
    with claim(OutgoingMail, mail_id) as mine:
        context = _load(mail_id) if mine else None
        if context is None or _withheld(context):
            return
        try:
            provider_id = deliver(context)
        except Undeliverable as problem:
            _failed(context, problem)
        except (OperationalError, InterfaceError):
            raise
        except Exception as crash:
            log.exception("out=%d could not be written", mail_id)
            _failed(context, Undeliverable(f"crashed: {type(crash).__name__}"))
        else:
            if provider_id is None:
                _settle(context, State.DROPPED, "nothing left to say")
            else:
                _settle(context, State.SENT, provider_id=provider_id[:200], sent_at=timezone.now())


def _by_mail(context: NoticeContext) -> str | None:
    written = write(context)
    return sending.send(written) if written else None


def _load(mail_id: int) -> NoticeContext | None:
    now = timezone.now()
    found = fast_queries.fetch((OutgoingMail, Seat), _MAIL_AND_SEAT, mail_id)
    if not found:
        return None
    mail, own_seat = found[0]
    loaded = load_game(own_seat.game_id) if own_seat else None
    seat = loaded.seat(mail.seat_id) if loaded and mail.seat_id else None
    return NoticeContext(mail, seat.player if seat and seat.player else mail.player, now, loaded, seat)


def _withheld(context: NoticeContext) -> bool:
    """Drop or hold a mail that must not go now."""
    mail, player, now, loaded = context.mail, context.player, context.now, context.loaded
    by_mail = mail.channel == OutgoingMail.Channel.MAIL
    if loaded and mail.kind in outbox.CALLS_TO_MOVE and loaded.game.position != mail.position:
        _settle(context, State.DROPPED, "its turn had passed")
    elif mail.kind == "reminder" and player.is_away(now):
        _settle(context, State.DROPPED, "the player is away")
    elif player.email is None or (by_mail and not _may_write_to(player, mail)):
        _settle(context, State.FAILED, "mail to this address is stopped")
    elif by_mail and mail.kind in outbox.CALLS_TO_MOVE and player.digest_at and not _says_more(mail):
        with atomic_write():
            plan_digest(player, now)
            _settle(context, State.DROPPED, "left to the digest")
    elif not mail.asked_for and quiet_hours.is_quiet(player, now):
        _update(mail, due_at=quiet_hours.end_of_quiet(player, now), outcome=OutgoingMail.HELD)
    else:
        return False
    return True


def _says_more(mail: OutgoingMail) -> bool:
    """Than a digest could: the guide sheet, or why a plan was dropped."""
    return bool(mail.details.get("first") or mail.details.get("void_plan"))


def _may_write_to(player: Player, mail: OutgoingMail) -> bool:
    """A sign-in link always goes, since it is the way back. So does an answer, unless the address is dead."""
    return player.reachable or (mail.asked_for and (mail.seat_id is None or player.mail == Player.Mail.UNSUBSCRIBED))


def _failed(context: NoticeContext, problem: Undeliverable) -> None:
    mail = context.mail
    if problem.permanent or mail.attempts + 1 >= GIVE_UP_AFTER:
        with atomic_write():
            if problem.dead_address and not mail.address:
                Player.objects.filter(pk=mail.player_id, email=context.player.email).update(mail=Player.Mail.BOUNCED)
            _settle(context, State.FAILED, str(problem), attempts=mail.attempts + 1)
        return
    wait = timedelta(seconds=BACK_OFF[min(mail.attempts, len(BACK_OFF) - 1)])
    _update(mail, due_at=timezone.now() + wait, attempts=mail.attempts + 1, outcome=str(problem)[:200])
    log.warning("out=%d in=%s put off for %d s", mail.pk, mail.cause or "-", wait.total_seconds())


def _settle(context: NoticeContext, state: str, outcome: str = "", **fields: object) -> None:
    mail = context.mail
    with atomic_write():
        if mail.channel == OutgoingMail.Channel.MAIL and state != State.DROPPED:
            _after_telling(context, told=state == State.SENT)
        fast_queries.update(OutgoingMail, {"id": mail.pk}, state=state, due_at=None, outcome=outcome[:200], **fields)
    log.info("out=%d in=%s kind=%s %s", mail.pk, mail.cause or "-", mail.kind, state)


def _after_telling(context: NoticeContext, told: bool) -> None:
    """Clocks start from the mail that told of the turn, and chat that has ridden along is not sent again."""
    mail, player, now = context.mail, context.player, context.now
    if mail.kind == "turn" and context.loaded and context.loaded.game.position == mail.position:
        start_clock(context.loaded.game, player, now, told=told)
    elif mail.kind == "digest":
        for loaded in context.digested if told else map(load_game, games_waiting_for(player)):
            start_clock(loaded.game, player, now, told=told)
        if told:
            plan_digest(player, now)
    for seat_id, number in context.remarks_shown.items() if told else ():
        Seat.objects.filter(pk=seat_id, remarks_seen__lt=number).update(remarks_seen=number)


def _update(mail: OutgoingMail, **fields: object) -> None:
    with atomic_write():
        fast_queries.update(OutgoingMail, {"id": mail.pk}, **fields)
