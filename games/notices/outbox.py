"""Adding to the outbox, in the transaction that gave the occasion."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.core import fast_queries
from games.core.queue import enqueue
from games.models import OutgoingMail, Player, Seat
from games.models.ids import unguessable

CALLS_TO_MOVE = ("turn", "reminder")  # true only while their position stands
_WORTH_A_WEBHOOK = ("turn", "reminder", "result")

_cause: ContextVar[int | None] = ContextVar("cause", default=None)


@contextmanager
def caused_by(incoming_mail: int) -> Iterator[None]:
    """Lets the logs follow one mail from its arrival to the notices that it led to."""
    reset = _cause.set(incoming_mail)
    try:
        yield
    finally:
        _cause.reset(reset)


def notify(seat: Seat, kind: str, position: int, *, again: str = "", asked_for: bool = False, **details: Any) -> None:
    """Mail a seat about its game; a bot's seat is told nothing.

    A seat, kind and position are one occasion, and the database refuses a second row for it. `again` names a
    further one: pass `anew()` where any number may follow.
    """
    if seat.player is None or seat.player.email is None:
        return
    occasion = f"{kind} {seat.pk} {position} {again}".strip()
    about: dict[str, Any] = {"kind": kind, "player": seat.player, "seat": seat, "position": position}
    mail = _add(occasion=occasion, details=details, asked_for=asked_for, **about)
    if seat.first_mail is None:
        seat.first_mail = mail.pk
        seat.save(update_fields=["first_mail"])
    if seat.player.has_webhook and kind in _WORTH_A_WEBHOOK:
        _add(occasion=f"webhook {occasion}", channel=OutgoingMail.Channel.WEBHOOK, **about)


def notify_player(
    player: Player,
    kind: str,
    *,
    occasion: str = "",
    address: str = "",
    asked_for: bool = False,
    due_at: datetime | None = None,
    **details: Any,
) -> None:
    """Mail a player about no one game. A named `occasion` is mailed once, however often it is told."""
    about = {"kind": kind, "player": player, "address": address, "asked_for": asked_for, "details": details}
    mail, made = OutgoingMail.objects.get_or_create(
        occasion=f"{kind} p{player.pk} {occasion or unique_key()}",
        defaults={**about, "due_at": due_at or timezone.now(), "cause": _cause.get()},
    )
    if made and due_at is None:
        enqueue("send_mail", mail.pk)


def unique_key() -> str:
    return unguessable()


def _add(**fields: Any) -> OutgoingMail:
    mail = fast_queries.insert(OutgoingMail(cause=_cause.get(), **fields))
    enqueue("send_webhook" if mail.channel == OutgoingMail.Channel.WEBHOOK else "send_mail", mail.pk)
    return mail
