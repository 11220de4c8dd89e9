"""Counting time that stops for pauses."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

Pause = tuple[datetime, datetime]


def advance(start: datetime, length: timedelta, pauses: Iterable[Pause]) -> datetime:
    """When `length` has run from `start`. The pauses come in order of their starts, and may overlap."""
    now, left = start, length
    for starts, ends in pauses:
        if starts - now > left:
            break
        if ends > now:
            left -= max(starts - now, timedelta())
            now = ends
    return now + left


def weekends(since: datetime, days: frozenset[int], zone: ZoneInfo) -> Iterator[Pause]:
    """Each of these weekdays, from local midnight to midnight, without end."""
    first = since.astimezone(zone).date()
    for offset in count() if days else ():
        day = first + timedelta(offset)
        if day.weekday() in days:
            yield local_to_utc(day, time(), zone), local_to_utc(day + timedelta(1), time(), zone)


def local_to_utc(day: date, hour: time, zone: ZoneInfo) -> datetime:
    """In UTC, where sums hold across daylight saving. An hour that the clocks skip falls after the skip."""
    return datetime.combine(day, hour, zone).astimezone(UTC)


def running_time(start: datetime, end: datetime, pauses: Iterable[Pause]) -> timedelta:
    """Return the time from `start` to `end` that lies in no pause. This is the inverse of `advance`."""
    now, total = start, timedelta()
    for starts, ends in pauses:
        if starts >= end:
            break
        total += max(starts - now, timedelta())
        now = max(now, ends)
    return total + max(end - now, timedelta())
