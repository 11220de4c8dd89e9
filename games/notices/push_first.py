"""For a player who chose "push first", holds a turn's mail back while they may answer the push instead.

A push starts no clock. So the mail is dropped only once the player has opened the table, which does start it: from
then on the clock's reminders come by mail.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import OutgoingMail, Player

from . import kinds, outbox
from .channel import NoticeContext

TIME_TO_LOOK = timedelta(hours=1)  # from when a push service first took the push
_MAX_HOLD = timedelta(days=1) + TIME_TO_LOOK  # from the start of the turn; quiet hours last under a day
_RECHECK_AFTER = timedelta(seconds=2)  # while a push has yet to be tried
_MAX_PUSH_LATENESS = timedelta(minutes=1)  # if a push is overdue by more, its workers are not running


class Hold(NamedTuple):
    until: datetime | None  # when to look at the mail again; None if it is not needed any more


def hold(context: NoticeContext) -> Hold | None:
    """Return how the row is held back, or None if it may go now."""
    row, now = context.row, context.now
    if not (context.loaded and context.player.has_push and _may_wait(context)):
        return None
    same_turn = OutgoingMail.objects.filter(seat=row.seat_id, kind=row.kind, position=row.position)
    pushes = list(same_turn.filter(channel=OutgoingMail.Channel.PUSH))
    if taken_at := min((push.sent_at for push in pushes if push.sent_at), default=None):
        if context.loaded.game.seen:
            return Hold(None)
        until = taken_at + TIME_TO_LOOK
    elif any(_is_about_to_be_tried(push, now) for push in pushes):
        until = now + _RECHECK_AFTER
    else:
        return None
    until = min(until, row.created_at + _MAX_HOLD)
    return Hold(until) if until > now else None


def release(player: Player) -> None:
    """Make the player's held mail due, because they have changed their choice or have no device left."""
    outbox.release(player.mails.all(), OutgoingMail.PUSH_FIRST)


def _may_wait(context: NoticeContext) -> bool:
    """Return whether this is the first attempt at a mail which says only that it is the player's turn.

    The others carry the guide and the seal, a dropped plan, or links that replace dead ones.
    """
    row, notice = context.row, context.notice
    is_plain_turn = isinstance(notice, kinds.Turn) and notice.fits_in_digest
    return row.channel == OutgoingMail.Channel.MAIL and is_plain_turn and not (row.attempts or row.fault)


def _is_about_to_be_tried(push: OutgoingMail, now: datetime) -> bool:
    return push.due_at is not None and not push.attempts and now - push.due_at < _MAX_PUSH_LATENESS
