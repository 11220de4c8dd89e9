"""The outbox, which stores each notice as a row and later delivers it through its channel.

A row is added in the transaction that causes the notice, so neither is stored without the other. Delivery is at least
once: a worker claims the row, sends it outside any transaction, and then marks it as sent.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks import quiet_hours
from games.clocks.deadlines import start_clock
from games.core import fast_queries
from games.core.leases import claim
from games.core.loaded_game import load_game
from games.core.queue import enqueue
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.models import OutgoingMail, Player, Seat
from games.models.ids import unguessable

from . import kinds
from .channel import CHANNELS, Channel, NoticeContext, Undeliverable
from .kinds import Notice

log = logging.getLogger(__name__)

State = OutgoingMail.State
RETRY_SECONDS = (15, 30, 2 * 60, 5 * 60, 15 * 60, 30 * 60, 60 * 60)  # the last one repeats
MAX_ATTEMPTS = 125  # about five days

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


def reset_schedule(player: Player) -> None:
    """After a change of quiet hours or digest time: release held notices, and cancel the queued digest."""
    waiting = player.mails.filter(state=State.WAITING)
    waiting.filter(outcome=OutgoingMail.HELD).update(due_at=timezone.now(), outcome="")
    waiting.filter(kind=kinds.Digest.kind).delete()


def has_notice(seat: Seat, kind: type[Notice], *, position: int | None = None, unsent: bool = False) -> bool:
    """Return whether the outbox has a notice of this kind for the seat; with `unsent`, one that has yet to go out."""
    rows = OutgoingMail.objects.filter(seat=seat, kind=kind.kind)
    if position is not None:
        rows = rows.filter(position=position)
    return (rows.filter(state=State.WAITING) if unsent else rows).exists()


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


def deliver(row_id: int) -> None:
    """Send one row if it is due and no other worker has it. A failure is retried later, at growing intervals."""
    with claim(OutgoingMail, row_id) as claimed:
        context = _load_context(row_id) if claimed else None
        if context is None:
            return
        channel = CHANNELS[context.row.channel]
        try:
            if _withhold(context, channel):
                return
            provider_id = channel.send(context)
        except Undeliverable as error:
            _retry_or_give_up(context, channel, error)
        except DATABASE_OUTAGE:  # the database is failing; the row falls due again
            raise
        except Exception as error:
            log.exception("out=%d could not be composed or sent", row_id)
            _retry_or_give_up(context, channel, Undeliverable(f"crashed: {type(error).__name__}"))
        else:
            if provider_id is None:
                _close(context, channel, State.DROPPED, "nothing left to say")
            else:
                _close(context, channel, State.SENT, provider_id=provider_id[:200], sent_at=timezone.now())


def _queue(player: Player, notice: Notice, key: str, **columns: object) -> None:
    """Store the notice's rows, and have a worker run `deliver` on each once the transaction commits."""
    for channel, row in _new_rows(player, notice, key, **columns):
        channel.on_queued(fast_queries.insert(row))
        enqueue(channel.task, row.pk)


def _new_rows(player: Player, notice: Notice, key: str, **columns: object) -> Iterator[tuple[Channel, OutgoingMail]]:
    """Yield an unsaved row for each channel that accepts the notice."""
    columns |= {"kind": notice.kind, "details": notice.to_details(), "player": player, "cause": _cause.get()}
    for name, channel in CHANNELS.items():
        if channel.accepts(player, notice):
            stored_key = key if name == OutgoingMail.Channel.MAIL else f"{name} {key}"
            yield channel, OutgoingMail(occasion=stored_key, channel=name, **columns)


def _load_context(row_id: int) -> NoticeContext | None:
    now, row = timezone.now(), fast_queries.outbox_row(row_id)
    if row is None:
        return None
    if row.seat is None:
        return NoticeContext(row, row.player, now)
    loaded = load_game(row.seat.game_id)
    seat = loaded.seat(row.seat.pk)
    return NoticeContext(row, seat.player or row.player, now, loaded, seat)


def _withhold(context: NoticeContext, channel: Channel) -> bool:
    """Drop or postpone a notice that must not go out now. Return whether it was."""
    row, notice, player, now = context.row, context.notice, context.player, context.now
    if notice.calls_to_move and context.loaded and context.loaded.game.position != row.position:
        _close(context, channel, State.DROPPED, "its turn had passed")
    elif isinstance(notice, kinds.Reminder) and player.is_away(now):
        _close(context, channel, State.DROPPED, "the player is away")
    elif channel.is_stopped(context):
        _close(context, channel, State.FAILED, "mail to this address is stopped")
    elif channel.has_digest and player.digest_at and notice.fits_in_digest:
        with atomic_write():
            schedule_digest(player, now)
            _close(context, channel, State.DROPPED, "left to the digest")
    elif not row.asked_for and quiet_hours.is_quiet(player, now):
        _update(row, due_at=quiet_hours.end_of_quiet(player, now), outcome=OutgoingMail.HELD)
    else:
        return False
    return True


def _retry_or_give_up(context: NoticeContext, channel: Channel, error: Undeliverable) -> None:
    row = context.row
    if error.permanent or row.attempts + 1 >= MAX_ATTEMPTS:
        with atomic_write():
            if error.dead_address:
                channel.on_dead_address(context)
            _close(context, channel, State.FAILED, str(error), attempts=row.attempts + 1)
        return
    seconds = RETRY_SECONDS[min(row.attempts, len(RETRY_SECONDS) - 1)]
    due_at = timezone.now() + timedelta(seconds=seconds)
    _update(row, due_at=due_at, attempts=row.attempts + 1, outcome=str(error)[:200])
    log.warning("out=%d in=%s put off for %d s", row.pk, row.cause or "-", seconds)


def _close(context: NoticeContext, channel: Channel, state: str, outcome: str = "", **columns: object) -> None:
    """Give the row its final state."""
    row = context.row
    with atomic_write():
        if channel.starts_clocks and state != State.DROPPED:
            _start_clocks(context, told=state == State.SENT)
        if state == State.SENT:
            _after_sending(context)
        fast_queries.update(OutgoingMail, {"id": row.pk}, state=state, due_at=None, outcome=outcome[:200], **columns)
    log.info("out=%d in=%s kind=%s %s", row.pk, row.cause or "-", row.kind, state)


def _start_clocks(context: NoticeContext, told: bool) -> None:
    """Start the clock of each turn that this notice announces. `told` is false if it could not be delivered."""
    row, loaded = context.row, context.loaded
    if row.kind == kinds.Turn.kind and loaded and loaded.game.position == row.position:
        start_clock(loaded.game, context.player, context.now, told=told)
    for waiting in context.digest_games:
        start_clock(waiting.game, context.player, context.now, told=told)


def _after_sending(context: NoticeContext) -> None:
    """Queue the next digest after a digest, and record the remarks shown so that they are not sent again."""
    if context.row.kind == kinds.Digest.kind:
        schedule_digest(context.player, context.now)
    for seat_id, number in context.remarks_shown.items():
        Seat.objects.filter(pk=seat_id, remarks_seen__lt=number).update(remarks_seen=number)


def _update(row: OutgoingMail, **columns: object) -> None:
    with atomic_write():
        fast_queries.update(OutgoingMail, {"id": row.pk}, **columns)
