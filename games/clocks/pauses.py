"""Time arithmetic for a clock that stops during pauses, such as weekends, vacations and outages."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

Pause = tuple[datetime, datetime]  # its start and end


def advance(start: datetime, length: timedelta, pauses: Iterable[Pause]) -> datetime:
    """Return when a clock that starts at `start` has run for `length`.

    The pauses must be sorted by their starts, and may overlap.
    """
    now, left = start, length
    for starts, ends in pauses:
        if starts - now > left:
            break
        if ends > now:
            left -= max(starts - now, timedelta())
            now = ends
    return now + left


def weekends(since: datetime, days: frozenset[int], zone: ZoneInfo) -> Iterator[Pause]:
    """Yield a pause for each of these weekdays from `since` on, from local midnight to midnight, without end."""
    first = since.astimezone(zone).date()
    for offset in count() if days else ():
        day = first + timedelta(offset)
        if day.weekday() in days:
            yield local_to_utc(day, time(), zone), local_to_utc(day + timedelta(1), time(), zone)


def local_to_utc(day: date, hour: time, zone: ZoneInfo) -> datetime:
    """Convert a local date and time to UTC, in which arithmetic is safe across daylight saving.

    A time that daylight saving skips is placed after the gap.
    """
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
