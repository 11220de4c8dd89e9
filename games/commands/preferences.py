"""Settings that can be changed by mail."""

import re
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.utils import translation

from games.core.declined import Declined
from games.engine.lexer import normalize, phrase_key
from games.engine.vocabulary import VOCABULARIES
from games.models import Player
from games.play.mail_hours import hours_changed
from games.reader.calendar_words import calendar_terms
from games.text import _, command_word, use_language
from games.text.times import hour, zone_name

USUAL_DIGEST = time(8)
_LONGEST_NIGHT = 16  # hours
_LANGUAGES = {
    phrase_key(name): code
    for code, own_name in settings.LANGUAGES
    for name in (code, own_name, translation.get_language_info(code)["name"])
} | {"farsi": "fa", "انگلیسی": "en"}


def describe(player: Player) -> list[str]:
    return [
        _zone(player),
        _quiet(player),
        _digest(player),
        _receipts(player),
        _("To change your language, send “language فارسی”."),
    ]


def set_quiet(player: Player, text: str) -> str:
    hours = [] if _is("off", text) else _hours(text)
    if not _is("off", text) and (len(hours) != 2 or hours[0] == hours[1]):
        raise Declined(_("Give the hours at which your quiet time begins and ends."), [_("quiet 22:00-08:00")])
    if hours and ":" not in text and 0 < hours[0].hour <= 12 and (hours[1].hour - hours[0].hour) % 24 > _LONGEST_NIGHT:
        starts = (hours[0].replace(hour=(hours[0].hour + 12) % 24), hours[0])
        offers = [f"{command_word('quiet')} {hour(each)}-{hour(hours[1])}" for each in starts]
        raise Declined(_("Those hours can be read in more than one way. Which do you mean?"), offers)
    player.quiet_from, player.quiet_until = hours or (None, None)
    _save(player, "quiet_from", "quiet_until")
    return f"{_quiet(player)} {_zone(player)}"


def set_digest(player: Player, text: str) -> str:
    hours = [None] if _is("off", text) else [USUAL_DIGEST] if _is("on", text) else _hours(text)
    if len(hours) != 1:
        raise Declined(_("Give the hour at which you want your digest."), [_("digest 08:00")])
    player.digest_at = hours[0]
    _save(player, "digest_at")
    return f"{_digest(player)} {_zone(player)}"


def set_receipts(player: Player, text: str) -> str:
    if _is("on", text) or _is("off", text):
        player.receipts = _is("on", text)
        player.save(update_fields=["receipts"])
    return _receipts(player)


def set_time_zone(player: Player, text: str) -> str:
    zone = _zones().get(phrase_key(text.replace("_", " ")))
    if zone is None:
        raise Declined(
            _("Name your time zone by its city, as English spells it."),
            [f"{command_word('time zone')} {_('Europe/Berlin')}"],
        )
    player.time_zone = zone
    _save(player, "time_zone")
    return _zone(player)


def set_language(player: Player, text: str) -> str:
    code = _LANGUAGES.get(phrase_key(text))
    if code is None:
        raise Declined(
            _("Name one of these languages."),
            [f"{command_word('language')} {name}" for _code, name in settings.LANGUAGES],
        )
    player.language = code
    player.save(update_fields=["language"])
    with use_language(code):
        return _("Your mail comes in English now.")


def _save(player: Player, *fields: str) -> None:
    player.save(update_fields=fields)
    hours_changed(player)


def _is(switch: str, text: str) -> bool:
    return any(
        phrase_key(text) == phrase_key(word) for language in VOCABULARIES.values() for word in language.requests[switch]
    )


def _hours(text: str) -> list[time]:
    """The hours in "22:00-08:00", "22-8" or "10pm to 7am"; none if one of them is no hour."""
    hours: list[time] = []
    for term in calendar_terms(re.sub("[-–—]", " ", normalize(text))):
        figures = re.fullmatch(r"([01]?\d|2[0-4])(?:[:.]([0-5]\d))?", term.text or str(term.value))
        if term.kind in ("number", "figures") and figures:
            hours.append(time(int(figures[1]) % 24, int(figures[2] or 0)))
        elif term.kind in ("am", "pm") and hours:
            hours[-1] = hours[-1].replace(hour=hours[-1].hour % 12 + 12 * (term.kind == "pm"))
        elif term.kind == "night" and hours:
            late = hours[-1].hour % 12
            hours[-1] = hours[-1].replace(hour=late if late < 6 else late + 12)
        elif term.kind not in ("from", "until"):
            return []
    return hours


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime"}, key=lambda name: name.count("/"))
    own = [
        (city, name) for each in VOCABULARIES.values() for name, cities in each.time_zones.items() for city in cities
    ]
    spelled = [*((name.rpartition("/")[2], name) for name in names), *((name, name) for name in names), *own]
    return {phrase_key(spelling.replace("_", " ")): name for spelling, name in spelled}


def _zone(player: Player) -> str:
    example = f"{command_word('time zone')} {_('Europe/Berlin')}"
    return _(
        "Your time zone is {zone}; to change it, send a line like “{line}”.",
        zone=zone_name(player.time_zone),
        line=example,
    )


def _quiet(player: Player) -> str:
    if player.quiet_from is None or player.quiet_until is None:
        return _("You have no quiet hours; to set them, send a line like “{line}”.", line=_("quiet 22:00-08:00"))
    hours = {"starts": hour(player.quiet_from), "ends": hour(player.quiet_until)}
    return _("Your mail is held from {starts} to {ends}; to stop that, send “{line}”.", **hours, line=_off("quiet"))


def _digest(player: Player) -> str:
    if player.digest_at is None:
        return _(
            "You get a mail for each turn; for one a day instead, send a line like “{line}”.", line=_("digest 08:00")
        )
    return _(
        "You get one digest a day, at {hour}; to stop that, send “{line}”.",
        hour=hour(player.digest_at),
        line=_off("digest"),
    )


def _receipts(player: Player) -> str:
    if player.receipts:
        return _("You get a receipt for each move; to stop that, send “{line}”.", line=_off("receipts"))
    return _(
        "You get no receipt for a legal move; to get one, send “{line}”.",
        line=f"{command_word('receipts')} {command_word('on')}",
    )


def _off(request: str) -> str:
    return f"{command_word(request)} {command_word('off')}"
