"""Holds back a result mail for a few seconds, so that it can carry the player's turning point from the review.

Nothing releases the row: it is looked at again every second. So a review that fails or is lost only delays it.
"""

from datetime import datetime, timedelta

from games.core.loaded_game import LoadedGame
from games.engine import Move
from games.models import Job, OutgoingMail, Review, Seat

from . import kinds
from .channel import NoticeContext

MAX_HOLD = timedelta(seconds=15)
OUTCOME = "held for the game's review"
_INTERVAL = timedelta(seconds=0.5)  # shorter than the sweep's, so that the next sweep finds the row
_MAX_QUEUED = 2  # so many reviews can be written within MAX_HOLD


def held_until(context: NoticeContext) -> datetime | None:
    """Return when to look at the row again, or None if it may go now."""
    row, last = context.row, context.row.created_at + MAX_HOLD
    if row.kind != kinds.Result.kind or row.channel != OutgoingMail.Channel.MAIL or context.now >= last:
        return None
    loaded, seat = context.game_and_seat
    is_awaited = _is_expected(seat.game_id) and has_own_move(loaded, seat)
    return min(context.now + _INTERVAL, last) if is_awaited else None


def has_own_move(loaded: LoadedGame, seat: Seat) -> bool:
    """Return whether a review could say anything about the seat's player."""
    history = loaded.history
    moves = (number for number in history.standing() if isinstance(history.entries[number - 1], Move))
    own = (number for number in moves if history.actor(number) == seat.number and not loaded.by_stand_in(number))
    return max(own, default=0) > (loaded.game.continued_at or 0)


def _is_expected(game_id: str) -> bool:
    """Return whether the game's review is being written for the first time, or is about to be."""
    queued = Job.objects.filter(kind=Job.Kind.REVIEW, bulk=False)
    if not queued.filter(game_id=game_id).exists():
        return False
    attempts = Review.objects.filter(game_id=game_id).values_list("attempts", flat=True).first()
    return attempts == 1 or (attempts == 0 and queued[: _MAX_QUEUED + 1].count() <= _MAX_QUEUED)
