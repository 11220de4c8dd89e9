"""Converts between Gregorian dates and the Jalali calendar, which Persian uses.

The library is imported late, since many sites never show a Persian date.
"""

from datetime import date
from typing import NamedTuple


class JalaliDate(NamedTuple):
    year: int
    month: int
    day: int
    month_name: str  # in Persian


def to_jalali(when: date) -> JalaliDate:
    import jdatetime

    found = jdatetime.date.fromgregorian(year=when.year, month=when.month, day=when.day)
    return JalaliDate(found.year, found.month, found.day, jdatetime.date.j_months_fa[found.month - 1])


def from_jalali(year: int, month: int, day: int) -> date:
    """Raises ValueError if there is no such day."""
    import jdatetime

    found: date = jdatetime.date(year, month, day).togregorian()
    return found
