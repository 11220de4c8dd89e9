"""Parses the length or last day of a vacation: "until 5 Jan", "until next Monday", "10 days", "تا ۱۵ دی"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.clocks.pauses import local_to_utc
from games.core.declined import Declined
from games.reader.commands.calendar_words import calendar_terms
from games.reader.commands.terms import Term
from games.text import _, format_day, language
from games.text.jalali import from_jalali, to_jalali

# A month is 30 days, so that "1 month" always fits the yearly allowance.
_DAYS_PER_UNIT = {"hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14, "months": 30, "year": 365}
_FEAST_DAYS = {"christmas": (12, 25, False), "new year": (1, 1, False), "nowruz": (1, 1, True)}  # month, day, Jalali
_MONDAY, _SATURDAY = 1, 6
_JALALI_YEARS = range(1300, 1600)


class VacationRequest(NamedTuple):
    until: datetime
    stand_in: bool


def read_vacation(text: str, now: datetime, zone: ZoneInfo) -> VacationRequest:
    """Return when the vacation ends, and whether a stand-in plays. A date means the end of that day in `zone`.

    Raises Declined for a text that cannot be read. For an ambiguous date, it offers each reading as a command.
    """
    terms, today = calendar_terms(text), now.astimezone(zone).date()
    stand_in = Term("stand-in") in terms
    has_last_day = Term("until") in terms
    terms = _essential_terms(terms, today)
    if length := _length_in_days(terms):
        return VacationRequest(now + timedelta(days=min(length, 9999)), stand_in)
    days = sorted(set(_possible_dates(terms, today, has_last_day)))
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


def _essential_terms(terms: list[Term], today: date) -> list[Term]:
    """Drop the words that only link others, and a beginning that is today. Join numbers such as "twenty-one"."""
    if terms[:1] == [Term("from")] and Term("until") in terms:
        until = terms.index(Term("until"))
        terms = terms[until:] if today in _possible_dates(terms[1:until], today) else terms
    kept: list[Term] = []
    for term in terms:
        last = kept[-1] if kept else Term("")
        if term.kind in ("stand-in", "pause", "until", "and"):
            continue
        if (last.kind, term.kind) == ("from", "today"):
            kept.pop()
        elif last.kind == term.kind == "number" and not last.text and last.value in range(20, 100, 10):
            kept[-1] = Term("number", last.value + term.value)
        elif not (term.kind == "months" and last.kind in ("month", "jalali month")):  # Persian says "the month of"
            kept.append(term)
    match [term.kind for term in kept]:
        case ["for", "next", unit] if unit in _DAYS_PER_UNIT:  # "for the next week"
            return [Term("number", 1), kept[2]]
    while kept and kept[-1].kind in ("am", "pm", "night"):  # "Monday morning" is within that day
        kept.pop()
    return [term for term in kept if term.kind != "for"]


def _length_in_days(terms: list[Term]) -> float:
    """Return the length in "10 days", "two weeks and a day" or "a week and a half", or 0 if the terms are none."""
    days = count = unit = 0.0
    for term in terms:
        if term.kind in ("number", "half") and not (count and term.kind == "number"):
            count += term.value if term.kind == "number" else 0.5
        elif term.kind == "figures" and re.fullmatch(r"\d{1,2}\.5", term.text):
            count = float(term.text)
        elif term.kind in _DAYS_PER_UNIT and (count or term.kind == "fortnight"):
            unit = _DAYS_PER_UNIT[term.kind]
            days, count = days + (count or 1) * unit, 0
        elif term.kind != "next":
            return 0
    return days + count * unit if count in (0, 0.5) else 0


def _possible_dates(terms: list[Term], today: date, is_last_day: bool = True) -> list[date]:
    """Return every date that the terms could mean. `is_last_day` is false if no word says that they give the end."""
    if len(terms) > 1 and terms[0].kind == "weekday" and any(term.kind in ("number", "figures") for term in terms):
        return [each for each in _possible_dates(terms[1:], today) if each.isoweekday() == terms[0].value]  # Tue 5 Jan
    if len(terms) > 1 and terms[0].kind == "day":  # Persian says "the day of Friday"
        return _possible_dates(terms[1:], today)
    return _relative_dates(terms, today, is_last_day) or _calendar_dates(terms, today, is_last_day)


def _relative_dates(terms: list[Term], today: date, is_last_day: bool) -> list[date]:
    """Return the dates that words such as "tomorrow", "next Monday" or "the end of the month" could mean."""
    first_weekday = _SATURDAY if language() == "fa" else _MONDAY
    next_week = _next_weekday(today, first_weekday)
    end_of_week = next_week - timedelta(1)
    weekday = next((term.value for term in terms if term.kind == "weekday"), 0)
    match sorted(term.kind for term in terms):  # the languages differ in their order
        case ["today" | "tomorrow" | "overmorrow" as word]:
            return [today + timedelta(("today", "tomorrow", "overmorrow").index(word))]
        case ["weekday"] | ["next", "weekday"] | ["week", "weekday"]:
            return [_next_weekday(today, weekday)]
        case ["next", "week", "weekday"]:
            return [_next_weekday(next_week - timedelta(1), weekday)]
        case ["weekend"] | ["end", "weekend"] | ["end", "week"]:
            return [end_of_week]
        case ["end", "next", "week"]:
            return [end_of_week + timedelta(7)]
        case ["next", "week" | "weekend"]:
            return [end_of_week, end_of_week + timedelta(7)]
        case ["end", "months"] | ["end", "months", "next"]:
            jalali = language() == "fa"
            month = (to_jalali(today) if jalali else today).month + (Term("next") in terms)
            return _end_of_month((month - 1) % 12 + 1, today, jalali)
        case ["end", "year"]:
            return _end_of_month(12, today, jalali=language() == "fa")
        case [feast] if feast in _FEAST_DAYS and is_last_day:
            month, day, jalali = _FEAST_DAYS[feast]
            return _resolve_date(None, month, day, today, jalali)
    return []


def _next_weekday(after: date, weekday: int) -> date:
    return after + timedelta((weekday - after.isoweekday() - 1) % 7 + 1)


def _end_of_month(month: int, today: date, jalali: bool) -> list[date]:
    firsts = _resolve_date(None, month % 12 + 1, 1, today + timedelta(1), jalali)
    return [first - timedelta(1) for first in firsts]


def _calendar_dates(terms: list[Term], today: date, is_last_day: bool) -> list[date]:
    """Return the dates that a day of a month, in words or figures, could mean."""
    match terms:
        case [Term("end"), Term("month" | "jalali month" as kind, month)]:
            return _end_of_month(month, today, jalali=kind != "month")
        case [Term("number", number)] if is_last_day:  # "until the 5th"
            jalali = language() == "fa"
            return sorted(each for month in range(1, 13) for each in _resolve_date(None, month, number, today, jalali))[
                :1
            ]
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
    this_year = to_jalali(today).year if jalali else today.year
    if year is not None and year < 100:
        year += this_year - this_year % 100
    for candidate_year in [this_year, this_year + 1] if year is None else [min(year, this_year + 2)]:
        with suppress(ValueError):
            found = (from_jalali if jalali else date)(candidate_year, month, day)
            if year is not None or found >= today:
                return [found]
    return []
