"""The operator's daily limit on outgoing mail, which is spent on turns first.

Mailboxes count the last 24 hours, not the calendar day, so mails are counted by the hour and each hour expires alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import Enum, auto

from django.conf import settings
from django.db.models import F, Sum
from django.utils import timezone

from games.core.transactions import atomic_write
from games.models import Fault, OutgoingMail, Tally
from games.notices import kinds
from games.notices.channel import Postponed, Undeliverable
from games.notices.puzzle_kinds import PuzzleNotice

SHARE_FOR_OTHERS = 0.75  # the rest is kept for the turns of the hours to come
SHARE_FOR_PUZZLES = 0.5  # so that they never use up the share of invitations and results
_HOUR = timedelta(hours=1)
_HOURS_COUNTED = 25  # the hour under way, and 24 whole ones
_TURN_KINDS = (kinds.Turn.kind, kinds.Digest.kind, kinds.Refusal.kind)


class Priority(Enum):
    ALERT = auto()  # counted, but never held back
    TURN = auto()
    OTHER = auto()
    PUZZLE = auto()


def priority_of(notice: kinds.Notice) -> Priority:
    """A sign-in link ranks with the turns: it expires, and it is the way to one's games while mail is short."""
    if isinstance(notice, PuzzleNotice):
        return Priority.PUZZLE
    return Priority.TURN if notice.kind in (*_TURN_KINDS, kinds.SignInLink.kind) else Priority.OTHER


@contextmanager
def spend(priority: Priority) -> Iterator[None]:
    """Count the mail that the block sends, unless it is refused. Raises Postponed if the budget does not allow it."""
    if not settings.DAILY_MAIL_BUDGET:
        yield
        return
    hour = _start_of_hour()
    with atomic_write():
        fresh = {"count": 0, "ends": hour + _HOURS_COUNTED * _HOUR}
        tally, _created = Tally.objects.select_for_update().get_or_create(key=_key(hour), defaults=fresh)
        if not _allows(priority):
            raise Postponed(OutgoingMail.OVER_BUDGET, Fault.SITE, until=hour + _HOUR)
        tally.count += 1
        tally.save()
    try:
        yield
    except (Undeliverable, Postponed):
        with atomic_write():
            Tally.objects.filter(key=tally.key, count__gt=0).update(count=F("count") - 1)
        raise


def spent() -> int:
    """Return how many mails count against the budget now."""
    hour = _start_of_hour()
    keys = [_key(hour - back * _HOUR) for back in range(_HOURS_COUNTED)]
    return Tally.objects.filter(key__in=keys).aggregate(mails=Sum("count"))["mails"] or 0


def _allows(priority: Priority) -> bool:
    if priority in (Priority.OTHER, Priority.PUZZLE):
        unsent = OutgoingMail.objects.filter(due_at__isnull=False, channel=OutgoingMail.Channel.MAIL)
        turns = unsent.filter(kind=kinds.Turn.kind).count()
        share = SHARE_FOR_OTHERS if priority is Priority.OTHER else SHARE_FOR_PUZZLES
        return bool(spent() + turns < settings.DAILY_MAIL_BUDGET * share)
    return priority is Priority.ALERT or spent() < settings.DAILY_MAIL_BUDGET


def _start_of_hour() -> datetime:
    return timezone.now().replace(minute=0, second=0, microsecond=0)


def _key(hour: datetime) -> str:
    return f"mail budget {hour:%Y-%m-%d %H}"
