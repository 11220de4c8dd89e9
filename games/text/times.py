"""Formats dates, times and durations in the active language. Persian uses the Jalali calendar."""

from datetime import date, datetime, time
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils import dateformat

from games.engine.vocabulary import VOCABULARIES

from .jalali import to_jalali
from .language import _, digits, language, ngettext


def format_day(when: date, year: bool = False) -> str:
    """Format a date as "Mon 4 Jan", or as "4 Jan 2027" if `year` is set."""
    return _format_day(date(when.year, when.month, when.day), year, language())


@lru_cache(maxsize=256)
def _format_day(when: date, year: bool, active_language: str) -> str:
    if active_language == "fa":
        jalali = to_jalali(when)
        named = f"{jalali.day} {jalali.month_name}"
        return digits(f"{named} {jalali.year}" if year else f"{dateformat.format(when, 'l')} {named}")
    return dateformat.format(when, "j M Y" if year else "D j M")


def format_hour(when: time) -> str:
    return digits(f"{when.hour:02}:{when.minute:02}")


def format_datetime(when: datetime, zone: ZoneInfo) -> str:
    """Format a time in this zone, as in "Mon 4 Jan, 18:30 (Berlin time)"."""
    local = when.astimezone(zone)
    return _(
        "{day}, {hour} ({zone})", day=format_day(local.date()), hour=format_hour(local.time()), zone=_zone_label(zone)
    )


def format_duration(seconds: int) -> str:
    """Format a duration in the largest unit that divides it exactly, as in "3 days" or "36 hours"."""
    if seconds % 86400 == 0:
        return ngettext("{count} day", "{count} days", seconds // 86400)
    if seconds % 3600 == 0:
        return ngettext("{count} hour", "{count} hours", seconds // 3600)
    if seconds % 60 == 0:
        return ngettext("{count} minute", "{count} minutes", seconds // 60)
    return ngettext("{count} second", "{count} seconds", seconds)


def zone_name(key: str) -> str:
    """Return a time zone's name in the active language, or its IANA name if there is no translation."""
    return VOCABULARIES[language()].time_zones.get(key, [key.replace("_", " ")])[0]


def _zone_label(zone: ZoneInfo) -> str:
    if zone.key == "UTC":
        return _("UTC")
    if language() == "en" or zone.key in VOCABULARIES[language()].time_zones:
        return _("{city} time", city=zone_name(zone.key).rpartition("/")[2])
    return _("your time")
