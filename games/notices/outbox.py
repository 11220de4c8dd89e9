"""The outbox, which stores each notice as a row. `delivery.py` later sends it through its channel.

A row is added in the transaction that causes the notice, so neither is stored without the other.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.clocks import quiet_hours
from games.core import fast_queries
from games.core.leases import LEASE_DURATION
from games.core.queue import enqueue
from games.core.transactions import atomic_write
from games.models import OutgoingMail, Player, Seat
from games.models.ids import unguessable

from . import kinds
from .channel import CHANNELS, Channel
from .kinds import Notice

State = OutgoingMail.State
RETRY_SECONDS = (15, 30, 2 * 60, 5 * 60, 15 * 60, 30 * 60, 60 * 60)  # the last one repeats

_cause: ContextVar[int | None] = ContextVar("cause", default=None)


def notify(seat: Seat, notice: Notice, position: int, *, dedupe_key: str = "", asked_for: bool = False) -> None:
    """Queue a notice about a seat's game on each channel that accepts it. A bot's seat gets none.

    The database refuses a second notice with the same seat, kind, position and `dedupe_key`; pass `unique_key()` where
    any number may follow. `asked_for` marks an answer to the player, which quiet hours do not hold back.
    """
    if seat.player is None:
        return
    key = f"{notice.kind} {seat.pk} {position} {dedupe_key}".strip()
    _queue(seat.player, notice, key, seat=seat, position=position, asked_for=asked_for)


def notify_again(seat: Seat, position: int, at: datetime | None = None) -> None:
    """Queue another turn notice, now or `at` a later time, on the channels that start clocks.

    It replaces one that is queued, which a worker may be sending this moment with links that no longer work.
    """
    if seat.player is None:
        return
    latest = _turn_rows(seat, position).order_by("pk").last()
    unread = latest.details if latest and latest.state != State.SENT else {}  # such as a plan that was dropped
    notice = replace(kinds.Turn.from_details(unread), again=True)
    _turn_rows(seat, position).filter(state=State.WAITING).update(state=State.DROPPED, due_at=None, outcome="replaced")
    notify_to_start_clock(seat, notice, position, at)


def notify_to_start_clock(seat: Seat, notice: kinds.Turn, position: int, at: datetime | None = None) -> None:
    """Queue a turn notice only on the channels that start clocks, since the others have had theirs."""
    assert seat.player
    key = f"{notice.kind} {seat.pk} {position} {unique_key()}"
    for channel, row in _new_rows(seat.player, notice, key, seat=seat, position=position, due_at=at or timezone.now()):
        if channel.starts_clocks:
            channel.on_queued(fast_queries.insert(row))
            if at is None:
                enqueue(channel.task, row.pk)


def notify_player(player: Player, notice: Notice, *, address: str = "", asked_for: bool = False) -> None:
    """Queue a notice that is about no one game. `address` replaces the player's own."""
    key = f"{notice.kind} p{player.pk} {unique_key()}"
    _queue(player, notice, key, address=address, asked_for=asked_for)


def schedule_digest(player: Player, now: datetime) -> None:
    """Queue the player's next daily digest, unless they want none or it is queued already."""
    if player.digest_at:
        due_at = quiet_hours.next_digest(player, player.digest_at, now)
        key = f"{kinds.Digest.kind} p{player.pk} {due_at.isoformat()}"
        rows = [row for _channel, row in _new_rows(player, kinds.Digest(), key, due_at=due_at)]
        OutgoingMail.objects.bulk_create(rows, ignore_conflicts=True)


def release(rows: QuerySet[OutgoingMail], held_for: str) -> None:
    """Make due those of the rows whose `outcome` is `held_for`, but not one that a worker may be sending."""
    now = timezone.now()
    with atomic_write():
        rows.filter(outcome=held_for, due_at__gt=now + LEASE_DURATION).update(due_at=now, outcome="")


def reset_schedule(player: Player) -> None:
    """After a change of quiet hours or digest time: release held notices, and cancel the queued digest."""
    waiting = player.mails.filter(state=State.WAITING)
    release(waiting, OutgoingMail.HELD)
    waiting.filter(kind=kinds.Digest.kind).delete()


def has_notice(seat: Seat, kind: type[Notice], *, position: int | None = None, unsent: bool = False) -> bool:
    """Return whether the outbox has a notice of this kind for the seat; with `unsent`, one that has yet to go out."""
    rows = OutgoingMail.objects.filter(seat=seat, kind=kind.kind)
    if position is not None:
        rows = rows.filter(position=position)
    return (rows.filter(state=State.WAITING) if unsent else rows).exists()


def has_unsent_turn(seat: Seat, position: int) -> bool:
    """Return whether a notice that would start this turn's clock has yet to go out."""
    return _turn_rows(seat, position).filter(state=State.WAITING).exists()


def retry_delay(attempts: int) -> timedelta:
    """Return how long a row waits after a failure, given the number of its earlier failures."""
    return timedelta(seconds=RETRY_SECONDS[min(attempts, len(RETRY_SECONDS) - 1)])


def unique_key() -> str:
    """Return a random `dedupe_key`, for a notice that may repeat at one position."""
    return unguessable()


@contextmanager
def caused_by(incoming_mail_id: int) -> Iterator[None]:
    """Mark the notices queued in this block with the mail that led to them, so that logs can connect the two."""
    token = _cause.set(incoming_mail_id)
    try:
        yield
    finally:
        _cause.reset(token)


def _turn_rows(seat: Seat, position: int) -> QuerySet[OutgoingMail]:
    channels = [name for name, channel in CHANNELS.items() if channel.starts_clocks]
    return OutgoingMail.objects.filter(seat=seat, kind=kinds.Turn.kind, position=position, channel__in=channels)


def _queue(player: Player, notice: Notice, key: str, **columns: object) -> None:
    """Store the notice's rows, and have a worker run `deliver` on each once the transaction commits."""
    for channel, row in _new_rows(player, notice, key, **columns):
        channel.on_queued(fast_queries.insert(row))
        enqueue(channel.task, row.pk)


def _new_rows(player: Player, notice: Notice, key: str, **columns: object) -> Iterator[tuple[Channel, OutgoingMail]]:
    """Yield an unsaved row for each channel that accepts the notice, or for each of its devices."""
    columns |= {"kind": notice.kind, "details": notice.to_details(), "player": player, "cause": _cause.get()}
    for name, channel in CHANNELS.items():
        if channel.accepts(player, notice):
            stored_key = key if name == OutgoingMail.Channel.MAIL else f"{name} {key}"
            for device in channel.devices(player, notice):
                occasion = stored_key if device is None else f"{stored_key} d{device}"
                yield channel, OutgoingMail(occasion=occasion, channel=name, device=device, **columns)
