"""Parses the length or last day of a vacation: "until 5 Jan", "10 days", "تا ۱۵ دی"."""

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

_DAYS_PER_UNIT = {"day": 1, "week": 7}
_JALALI_YEARS = range(1300, 1600)


class VacationRequest(NamedTuple):
    until: datetime
    stand_in: bool


def read_vacation(text: str, now: datetime, zone: ZoneInfo) -> VacationRequest:
    """Return when the vacation ends, and whether a stand-in plays. A date means the end of that day in `zone`.

    Raises Declined for a text that cannot be read. For an ambiguous date, it offers each reading as a command.
    """
    terms = calendar_terms(text)
    stand_in = Term("stand-in") in terms
    terms = [term for term in terms if term.kind not in ("stand-in", "pause", "until")]
    match terms:
        case [Term("number", count), Term("day" | "week" as unit)] if count:
            return VacationRequest(now + timedelta(days=min(count, 9999) * _DAYS_PER_UNIT[unit]), stand_in)
    days = sorted(set(_possible_dates(terms, now.astimezone(zone).date())))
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


def _possible_dates(terms: list[Term], today: date) -> list[date]:
    """Return every date that the terms could mean."""
    if len(terms) > 1 and terms[0].kind == "weekday":  # "Tue 5 Jan"
        return [each for each in _possible_dates(terms[1:], today) if each.isoweekday() == terms[0].value]
    match terms:
        case [Term("tomorrow")]:
            return [today + timedelta(1)]
        case [Term("weekday", weekday)]:
            return [today + timedelta((weekday - today.isoweekday() - 1) % 7 + 1)]
        case [Term("figures", _, figures)]:
            return _numeric_dates([int(part[:6]) for part in re.split(r"\D", figures)], today)
        case [Term("number", number), Term("month" | "jalali month" as kind, month), *year] | [
            Term("month" | "jalali month" as kind, month),
            Term("number", number),
            *year,
        ] if [term.kind for term in year] in ([], ["number"]):
            return _resolve_date(year[0].value if year else None, month, number, today, jalali=kind != "month")
    return []


def _numeric_dates(parts: list[int], today: date) -> list[date]:
    """Return every date that numbers such as 2/1/2027 could mean, in either order of day and month."""
    if len(parts) == 3 and parts[0] > 99:
        return _resolve_date(parts[0], parts[1], parts[2], today, jalali=parts[0] in _JALALI_YEARS)
    if len(parts) not in (2, 3):
        return []
    year = parts[2] if len(parts) == 3 else None
    calendars = [year in _JALALI_YEARS] if year and year > 99 else {False, language() == "fa"}
    orders = (parts[:2], parts[1::-1])
    return [
        each for jalali in calendars for month, day in orders for each in _resolve_date(year, month, day, today, jalali)
    ]


def _resolve_date(year: int | None, month: int, day: int, today: date, jalali: bool) -> list[date]:
    """Return a list of that one date, or an empty list if it does not exist. With no year, take its next occurrence."""
    this_year = jdatetime.date.fromgregorian(date=today).year if jalali else today.year
    if year is not None and year < 100:
        year += this_year - this_year % 100
    for candidate_year in [this_year, this_year + 1] if year is None else [min(year, this_year + 2)]:
        with suppress(ValueError):
            found: date = (
                jdatetime.date(candidate_year, month, day).togregorian() if jalali else date(candidate_year, month, day)
            )
            if year is not None or found >= today:
                return [found]
    return []
