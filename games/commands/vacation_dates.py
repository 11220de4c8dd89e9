"""Reading the end of a vacation: "until 5 Jan", "10 days", "تا ۱۵ دی"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import jdatetime

from games.clocks.pauses import local_to_utc
from games.core.declined import Declined
from games.reader.calendar_words import Term, calendar_terms
from games.text import _, format_day, language

_DAYS_IN = {"day": 1, "week": 7}
_JALALI_YEARS = range(1300, 1600)


class VacationRequest(NamedTuple):
    until: datetime
    stand_in: bool


def read_vacation(text: str, now: datetime, zone: ZoneInfo) -> VacationRequest:
    """A date means the end of that day. Raises Declined, which asks about a date that reads two ways."""
    terms = calendar_terms(text)
    stand_in = Term("stand-in") in terms
    terms = [term for term in terms if term.kind not in ("stand-in", "pause", "until")]
    match terms:
        case [Term("number", count), Term("day" | "week" as unit)] if count:
            return VacationRequest(now + timedelta(days=min(count, 9999) * _DAYS_IN[unit]), stand_in)
    days = sorted(set(_days(terms, now.astimezone(zone).date())))
    if len(days) == 1:
        return VacationRequest(local_to_utc(days[0] + timedelta(1), time(), zone) - timedelta(minutes=1), stand_in)
    if days:
        dates = [format_day(each, year=True) for each in days]
        offers = [
            _("vacation until {day} stand-in", day=d) if stand_in else _("vacation until {day}", day=d) for d in dates
        ]
        raise Declined(_("That date can be read in more than one way. Which do you mean?"), offers)
    examples = [
        _("vacation {count} days", count=7),
        _("vacation until {day}", day=format_day(now.date() + timedelta(7), year=True)),
    ]
    if Term("from") in terms:
        raise Declined(_("A vacation begins when you send it. Give only its length, or its last day."), examples)
    if {"month", "jalali month", "figures"} & {term.kind for term in terms} and any(term.text for term in terms):
        raise Declined(_("That date is not in the calendar, or could not be read."), examples)
    raise Declined(_("Give the length of your vacation, or its last day."), examples)


def _days(terms: list[Term], today: date) -> list[date]:
    if len(terms) > 1 and terms[0].kind == "weekday":  # "Tue 5 Jan"
        return [each for each in _days(terms[1:], today) if each.isoweekday() == terms[0].value]
    match terms:
        case [Term("tomorrow")]:
            return [today + timedelta(1)]
        case [Term("weekday", weekday)]:
            return [today + timedelta((weekday - today.isoweekday() - 1) % 7 + 1)]
        case [Term("figures", _, figures)]:
            return _in_figures([int(part[:6]) for part in re.split(r"\D", figures)], today)
        case [Term("number", number), Term("month" | "jalali month" as kind, month), *year] | [
            Term("month" | "jalali month" as kind, month),
            Term("number", number),
            *year,
        ] if [term.kind for term in year] in ([], ["number"]):
            return _next(year[0].value if year else None, month, number, today, jalali=kind != "month")
    return []


def _in_figures(parts: list[int], today: date) -> list[date]:
    if len(parts) == 3 and parts[0] > 99:
        return _next(parts[0], parts[1], parts[2], today, jalali=parts[0] in _JALALI_YEARS)
    if len(parts) not in (2, 3):
        return []
    year = parts[2] if len(parts) == 3 else None
    calendars = [year in _JALALI_YEARS] if year and year > 99 else {False, language() == "fa"}
    orders = (parts[:2], parts[1::-1])
    return [
        each for jalali in calendars for month, number in orders for each in _next(year, month, number, today, jalali)
    ]


def _next(year: int | None, month: int, number: int, today: date, jalali: bool) -> list[date]:
    """That date, if there is one; with no year, the next time it comes."""
    this_year = jdatetime.date.fromgregorian(date=today).year if jalali else today.year
    if year is not None and year < 100:
        year += this_year - this_year % 100
    for each in [this_year, this_year + 1] if year is None else [min(year, this_year + 2)]:
        with suppress(ValueError):
            found: date = jdatetime.date(each, month, number).togregorian() if jalali else date(each, month, number)
            if year is not None or found >= today:
                return [found]
    return []
