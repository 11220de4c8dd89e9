"""The handlers of the commands that show or change a player's settings."""

import re
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings

from games.accounts.address_confirmation import confirm_address
from games.accounts.preferences import save_preferences
from games.accounts.recovery import resume_mail
from games.core.declined import Declined
from games.core.player_identity import clean_name
from games.engine.lexer import normalize, phrase_key
from games.engine.vocabulary import VOCABULARIES
from games.models import Player
from games.reader.commands.calendar_words import calendar_terms
from games.reader.commands.name_words import language_named
from games.text import _, clocks_without_mail, command_word, use_language
from games.text.times import format_hour, zone_name

from .submission import AnySubmission

DEFAULT_DIGEST_TIME = time(8)
_MAX_PLAUSIBLE_QUIET_HOURS = 16  # a longer span, such as "10-7", may have been meant on a 12-hour clock


def show_settings(submission: AnySubmission, _argument: str) -> None:
    for describe in (_describe_name, _describe_zone, _describe_quiet_hours, _describe_digest, _describe_receipts):
        submission.answer.add(describe(submission.player))
    submission.answer.add(_("To change your language, send “language فارسی”."))


def set_quiet_hours(submission: AnySubmission, text: str) -> None:
    hours = [] if _spells("off", text) else _read_hours(text)
    if not _spells("off", text) and (len(hours) != 2 or hours[0] == hours[1]):
        raise Declined(_("Give the hours at which your quiet time begins and ends."), [_("quiet 22:00-08:00")])
    if (
        hours
        and ":" not in text
        and 0 < hours[0].hour <= 12
        and (hours[1].hour - hours[0].hour) % 24 > _MAX_PLAUSIBLE_QUIET_HOURS
    ):
        readings = (hours[0].replace(hour=(hours[0].hour + 12) % 24), hours[0])
        offers = [f"{command_word('quiet')} {format_hour(each)}-{format_hour(hours[1])}" for each in readings]
        raise Declined(_("Those hours can be read in more than one way. Which do you mean?"), offers)
    starts, ends = hours or (None, None)
    save_preferences(submission.player, quiet_from=starts, quiet_until=ends)
    submission.answer.add(_describe_quiet_hours(submission.player))
    submission.answer.add(_describe_zone(submission.player))


def set_digest(submission: AnySubmission, text: str) -> None:
    hours = [None] if _spells("off", text) else [DEFAULT_DIGEST_TIME] if _spells("on", text) else _read_hours(text)
    if len(hours) != 1:
        raise Declined(_("Give the hour at which you want your digest."), [_("digest 08:00")])
    save_preferences(submission.player, digest_at=hours[0])
    submission.answer.add(_describe_digest(submission.player))
    submission.answer.add(_describe_zone(submission.player))


def set_receipts(submission: AnySubmission, text: str) -> None:
    if _spells("on", text) or _spells("off", text):
        save_preferences(submission.player, receipts=_spells("on", text))
    submission.answer.add(_describe_receipts(submission.player))


def set_time_zone(submission: AnySubmission, text: str) -> None:
    zone = _zones_by_spelling().get(phrase_key(text.replace("_", " ")).removesuffix("time"))
    if zone is None:
        example = f"{command_word('time zone')} {_('Europe/Berlin')}"
        raise Declined(_("Name your time zone by its city, as English spells it."), [example])
    save_preferences(submission.player, time_zone=zone)
    submission.answer.add(_describe_zone(submission.player))


def set_language(submission: AnySubmission, text: str) -> None:
    code = language_named(text)
    if code is None:
        offers = [f"{command_word('language')} {name}" for _code, name in settings.LANGUAGES]
        raise Declined(_("Name one of these languages."), offers)
    save_preferences(submission.player, language=code)
    with use_language(code):
        submission.answer.add(_("Your mail comes in English now."))


def set_name(submission: AnySubmission, text: str) -> None:
    if text:
        name = clean_name(text)
        confirm_address(submission.player)  # otherwise confirming a game would replace the name with that in its From
        save_preferences(submission.player, name=name)
    submission.answer.add(_describe_name(submission.player))


def unsubscribe(submission: AnySubmission, _argument: str) -> None:
    if submission.player.reachable:  # a bounce or a complaint has stopped more, so it stays on record
        save_preferences(submission.player, mail=Player.Mail.UNSUBSCRIBED)
    submission.answer.add(f"{_('Your game mail is switched off.')} {clocks_without_mail()}")
    submission.answer.add(
        _(
            "Only your own mails are still answered. To get all mail again, send “{line}”.",
            line=command_word("subscribe"),
        )
    )


def subscribe(submission: AnySubmission, _argument: str) -> None:
    resume_mail(submission.player)
    submission.answer.add(_("Your game mail is switched on."))


def _spells(keyword: str, text: str) -> bool:
    """Return whether the text is the keyword ("on" or "off") in any language."""
    return any(
        phrase_key(text) == phrase_key(word)
        for language in VOCABULARIES.values()
        for word in language.commands[keyword]
    )


def _read_hours(text: str) -> list[time]:
    """Return the times in "22:00-08:00", "22-8" or "10pm to 7am", or an empty list if any part is not a time."""
    hours: list[time] = []
    for term in calendar_terms(re.sub("[-–—]", " ", normalize(text))):
        clock_time = re.fullmatch(r"([01]?\d|2[0-4])(?:[:.]([0-5]\d))?", term.text or str(term.value))
        if term.kind in ("number", "figures") and clock_time:
            hours.append(time(int(clock_time[1]) % 24, int(clock_time[2] or 0)))
        elif term.kind in ("am", "pm") and hours:
            hours[-1] = hours[-1].replace(hour=hours[-1].hour % 12 + 12 * (term.kind == "pm"))
        elif term.kind == "night" and hours:
            late = hours[-1].hour % 12
            hours[-1] = hours[-1].replace(hour=late if late < 6 else late + 12)
        elif term.kind not in ("from", "until", "and", "for", "hour"):
            return []
    return hours


@cache
def _zones_by_spelling() -> dict[str, str]:
    """Map each zone's full name, its city and the city's translations to the zone's IANA name."""
    names = sorted(available_timezones() - {"localtime"}, key=lambda name: name.count("/"))
    translated = [
        (city, name)
        for vocabulary in VOCABULARIES.values()
        for name, cities in vocabulary.time_zones.items()
        for city in cities
    ]
    spelled = [*((name.rpartition("/")[2], name) for name in names), *((name, name) for name in names), *translated]
    return {phrase_key(spelling.replace("_", " ")): name for spelling, name in spelled}


def _describe_name(player: Player) -> str:
    return _("Your name is {name}; to change it, send a line like “{line}”.", name=player.name, line=_("name Jo Green"))


def _describe_zone(player: Player) -> str:
    example = f"{command_word('time zone')} {_('Europe/Berlin')}"
    return _(
        "Your time zone is {zone}; to change it, send a line like “{line}”.",
        zone=zone_name(player.time_zone),
        line=example,
    )


def _describe_quiet_hours(player: Player) -> str:
    if player.quiet_from is None or player.quiet_until is None:
        return _("You have no quiet hours; to set them, send a line like “{line}”.", line=_("quiet 22:00-08:00"))
    hours = {"starts": format_hour(player.quiet_from), "ends": format_hour(player.quiet_until)}
    return _(
        "Your mail is held from {starts} to {ends}; to stop that, send “{line}”.", **hours, line=_off_command("quiet")
    )


def _describe_digest(player: Player) -> str:
    if not player.reachable:
        return _(
            "Your game mail is switched off, so you get no turn mail and no digest; to get them again, send “{line}”.",
            line=command_word("subscribe"),
        )
    if player.digest_at is None:
        return _(
            "You get a mail for each turn; for one a day instead, send a line like “{line}”.", line=_("digest 08:00")
        )
    return _(
        "You get one digest a day, at {hour}, if a game waits for you and you are not on vacation; "
        "to stop that, send “{line}”.",
        hour=format_hour(player.digest_at),
        line=_off_command("digest"),
    )


def _describe_receipts(player: Player) -> str:
    if player.receipts:
        return _("You get a receipt for each move; to stop that, send “{line}”.", line=_off_command("receipts"))
    return _(
        "You get no receipt for a legal move; to get one, send “{line}”.",
        line=f"{command_word('receipts')} {command_word('on')}",
    )


def _off_command(name: str) -> str:
    return f"{command_word(name)} {command_word('off')}"
