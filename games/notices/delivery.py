"""Delivers one row of the outbox through its channel, and retries it after a failure.

Delivery is at least once: a worker claims the row, sends it outside any transaction, and then marks it as sent.
"""

import logging
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.clocks import quiet_hours, turn_clock
from games.core import fast_queries
from games.core.leases import LEASE_DURATION, claim
from games.core.loaded_game import load_game
from games.core.locks import lock_game, lock_players
from games.core.transactions import DATABASE_OUTAGE, atomic_write
from games.models import Fault, Game, OutgoingMail, Seat

from . import at_table, awaiting_review, failures, kinds, outbox, push_first
from .channel import CHANNELS, Channel, NoticeContext, Postponed, Undeliverable
from .digest_games import store_digest_games

log = logging.getLogger(__name__)

State = OutgoingMail.State
_MAX_COUNTED_ATTEMPTS = 30_000  # the column is a small integer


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
            store_digest_games(context)
            provider_id = channel.send(context)
        except Postponed as wait:
            if _has_waited_too_long(context, wait.fault):
                _give_up(context, wait.fault, str(wait))
            else:
                _put_off(context, wait.until, str(wait), wait.fault)
        except Undeliverable as error:
            is_singled_out = error.fault == Fault.SITE and failures.is_refused_alone(context.row, context.now)
            _retry_or_give_up(context, channel, Undeliverable(str(error), Fault.PLAYER) if is_singled_out else error)
        except DATABASE_OUTAGE:  # the database is failing; the row falls due again
            raise
        except Exception as error:
            log.exception("out=%d could not be composed or sent", row_id)
            _retry_or_give_up(context, channel, Undeliverable(f"crashed: {type(error).__name__}", Fault.SITE))
        else:
            if provider_id is None:
                _drop(context, "nothing left to say")
            else:
                _mark_sent(context, channel, provider_id)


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
        _drop(context, "its turn had passed")
    elif isinstance(notice, kinds.Reminder) and player.is_away(now):
        _drop(context, "the player is away")
    elif channel.is_stopped(context):
        store_digest_games(context)
        _give_up(context, Fault.PLAYER, "mail to this address is stopped")
    elif isinstance(notice, kinds.Digest) and player.is_away(now):
        with atomic_write():
            outbox.schedule_digest(player, now)
            _drop(context, "the player is away")
    elif channel.has_digest and player.digest_at and notice.fits_in_digest:
        with atomic_write():
            outbox.schedule_digest(player, now)
            _drop(context, "left to the digest")
    elif not row.asked_for and quiet_hours.is_quiet(player, now):
        _update(row, due_at=quiet_hours.end_of_quiet(player, now), outcome=OutgoingMail.HELD, fault="")
    elif channel.waits_at_table and (until := at_table.held_until(context)):
        _update(row, due_at=until, outcome=OutgoingMail.AT_TABLE)
    elif until := awaiting_review.held_until(context):
        _update(row, due_at=until, outcome=awaiting_review.OUTCOME)
    elif player.push_first and (hold := push_first.hold(context)):
        if hold.until:
            _update(row, due_at=hold.until, outcome=OutgoingMail.PUSH_FIRST)
        else:
            _drop(context, "the player has looked after a push")
    else:
        return False
    return True


def _retry_or_give_up(context: NoticeContext, channel: Channel, error: Undeliverable) -> None:
    row, fault = context.row, error.fault
    attempts = min(row.attempts + 1, _MAX_COUNTED_ATTEMPTS)
    if fault in (Fault.PLAYER, Fault.BLOCKED) or _has_waited_too_long(context, fault):
        with lock_players(context.player):
            if error.dead_address:
                channel.on_dead_address(context)
            _update(row, attempts=attempts)
            _give_up(context, fault, str(error))
        return
    delay = outbox.retry_delay(row.attempts)
    _put_off(context, timezone.now() + delay, str(error), fault, attempts=attempts)
    log.warning("out=%d in=%s put off for %d s", row.pk, row.cause or "-", delay.total_seconds())


def _has_waited_too_long(context: NoticeContext, fault: Fault) -> bool:
    """Return whether to give up. The first failure of its kind is always retried, however long the row was held."""
    row = context.row
    return row.fault == fault and failures.is_too_old(row, fault, context.now)


def _put_off(context: NoticeContext, until: datetime, outcome: str, fault: Fault, **columns: object) -> None:
    """Leave the row in the outbox, and record with each turn that it announces why its clock waits."""
    row, notice, now = context.row, context.notice, timezone.now()
    # Only at the first failure, since a player who opens the table after it has started the clock again.
    stops_clock = fault == Fault.SITE and not (row.fault or row.attempts) and notice.replaces_earlier_mail
    with atomic_write():
        if stops_clock and row.seat and CHANNELS[row.channel].starts_clocks:
            with lock_game(row.seat.game_id) as loaded:
                if _is_about_own_turn(row, loaded.game):
                    turn_clock.replacement_delayed(loaded.game, context.player, now)
        for game_id, position in failures.announced_turns(row):
            with lock_game(game_id) as loaded:
                if loaded.game.position == position:
                    turn_clock.notice_delayed(loaded.game, now, fault)
        _update(row, due_at=until, outcome=outcome[:200], fault=fault, **columns)


def _mark_sent(context: NoticeContext, channel: Channel, provider_id: str) -> None:
    row, now = context.row, timezone.now()
    with atomic_write():
        if channel.starts_clocks:  # games before the row, which is the order of every other transaction
            told = [context.loaded] if row.kind == kinds.Turn.kind and context.loaded else context.shown_digest_games
            for loaded in told:
                turn_clock.notice_sent(loaded.game, context.player, now, row.pk)
            _mark_seen_if_answered(context, now)
        if row.kind == kinds.Digest.kind:
            outbox.schedule_digest(context.player, now)
        for seat_id, number in context.remarks_shown.items():
            Seat.objects.filter(pk=seat_id, remarks_seen__lt=number).update(remarks_seen=number)
        sent = {"state": State.SENT, "due_at": None, "outcome": "", "fault": "", "sent_at": now}
        unchanged = {"id": row.pk, "state": State.WAITING, "attempts": row.attempts}
        if not fast_queries.update(OutgoingMail, unchanged, **sent, provider_id=provider_id[:200]):
            transaction.set_rollback(True)  # it has bounced already, or was replaced because its links were revoked
            return
    log.info("out=%d in=%s kind=%s sent", row.pk, row.cause or "-", row.kind)
    if row.fault == Fault.SITE and row.attempts and not row.outcome.startswith(OutgoingMail.REPORTED):
        _retry_all_now(channel)


def _mark_seen_if_answered(context: NoticeContext, now: datetime) -> None:
    """Start a waiting clock if this answer to the player's own mail shows them their turn."""
    row, seat = context.row, context.seat
    if row.asked_for and row.cause and seat and context.loaded and context.loaded.game.untold:
        with lock_game(seat.game_id) as loaded:
            if _is_about_own_turn(row, loaded.game) and row.kind != kinds.Turn.kind:
                turn_clock.turn_seen(loaded.game, context.player, now)


def _is_about_own_turn(row: OutgoingMail, game: Game) -> bool:
    return row.seat is not None and (game.mover, game.position) == (row.seat.number, row.position)


def _retry_all_now(channel: Channel) -> None:
    """Make the other rows that the site's trouble held back due, since one of them has just got through."""
    now = timezone.now()
    unclaimed = OutgoingMail.objects.filter(due_at__gt=now + LEASE_DURATION, channel=channel.name, fault=Fault.SITE)
    with atomic_write():
        refused = unclaimed.exclude(outcome=OutgoingMail.OVER_BUDGET).exclude(outcome__startswith=OutgoingMail.REPORTED)
        refused.update(due_at=now)


def _drop(context: NoticeContext, outcome: str) -> None:
    row = context.row
    _update(row, state=State.DROPPED, due_at=None, outcome=outcome, fault="")
    log.info("out=%d in=%s kind=%s dropped", row.pk, row.cause or "-", row.kind)


def _give_up(context: NoticeContext, fault: Fault, outcome: str) -> None:
    row = context.row
    failures.give_up(row, fault, outcome)
    log.info("out=%d in=%s kind=%s failed", row.pk, row.cause or "-", row.kind)


def _update(row: OutgoingMail, **columns: object) -> None:
    """Change the row, unless it was given a final state while it was being sent."""
    with atomic_write():
        fast_queries.update(OutgoingMail, {"id": row.pk, "state": State.WAITING}, **columns)
