"""Holds back a turn's notice while its player is at the table. The notice is only ever delayed, never dropped."""

from datetime import datetime, timedelta

from . import kinds
from .channel import NoticeContext

MAX_HOLD = timedelta(minutes=5)


def held_until(context: NoticeContext) -> datetime | None:
    """Return when to look at the row again, or None if it may go now."""
    row, seat, notice = context.row, context.seat, context.notice
    if not (seat and seat.present_until and isinstance(notice, kinds.Turn)):
        return None
    # The first notice has the guide sheet and the seal, which the player must get even if they move at once.
    if notice.first or notice.replaces_earlier_mail:
        return None
    until = min(seat.present_until, row.created_at + MAX_HOLD)
    return until if until > context.now else None
