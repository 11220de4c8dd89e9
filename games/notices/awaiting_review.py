"""Holds back a result mail for a few seconds, so that it can carry the player's turning point from the review.

Nothing releases the row: it is looked at again every second. So a review that fails or is lost only delays it.
"""

from datetime import datetime, timedelta

from games.models import Job, OutgoingMail, Review

from . import kinds
from .channel import NoticeContext

MAX_HOLD = timedelta(seconds=12)
OUTCOME = "held for the game's review"
_INTERVAL = timedelta(seconds=0.5)  # shorter than the sweep's, so that the next sweep finds the row
_MAX_QUEUED = 2  # so many reviews can be written within MAX_HOLD


def held_until(context: NoticeContext) -> datetime | None:
    """Return when to look at the row again, or None if it may go now."""
    row, last = context.row, context.row.created_at + MAX_HOLD
    if row.kind != kinds.Result.kind or row.channel != OutgoingMail.Channel.MAIL or context.now >= last:
        return None
    return min(context.now + _INTERVAL, last) if context.seat and _is_expected(context.seat.game_id) else None


def _is_expected(game_id: str) -> bool:
    """Return whether the game's review is being written for the first time, or is about to be."""
    queued = Job.objects.filter(kind=Job.Kind.REVIEW, bulk=False)
    if not queued.filter(game_id=game_id).exists():
        return False
    attempts = Review.objects.filter(game_id=game_id).values_list("attempts", flat=True).first()
    return attempts == 1 or (attempts == 0 and queued[: _MAX_QUEUED + 1].count() <= _MAX_QUEUED)
