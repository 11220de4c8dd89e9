"""Words the lines of a tournament's log."""

from datetime import datetime
from zoneinfo import ZoneInfo

from games.clubs.members import member_name
from games.models import LogEntry, Pairing
from games.text import _, format_datetime, join_list, ngettext

from .loaded import LoadedTournament

Kind = LogEntry.Kind


def describe(entry: LogEntry, loaded: LoadedTournament, zone: ZoneInfo) -> str:
    """Return the line in the active language. For a list, load the entries with `select_related("by__player")`."""
    sentence = _sentence(entry, loaded, zone)
    return f"{sentence} {_('Reason: “{reason}”', reason=entry.reason)}" if entry.reason else sentence


def _sentence(entry: LogEntry, loaded: LoadedTournament, zone: ZoneInfo) -> str:
    details = entry.details
    by = member_name(entry.by) if entry.by else _("The site's operator")
    name = loaded.names.get(details.get("entrant"), _("A player"))
    when = format_datetime(datetime.fromisoformat(details["until"]), zone) if "until" in details else ""
    what = _round_name(loaded, details["round"]) if "round" in details else ""
    match Kind(entry.kind):
        case Kind.CREATED if "season" in details:
            return _("Season {number} opened for entries.", number=details["season"])
        case Kind.CREATED:
            return _("{by} set the tournament up.", by=by)
        case Kind.STARTED:
            players = details["players"]
            return ngettext("It began with {count} player.", "It began with {count} players.", players)
        case Kind.CALLED_OFF if details.get("too_few"):
            return _("It was called off, because too few had entered.")
        case Kind.CALLED_OFF:
            return _("{by} called it off.", by=by)
        case Kind.ENDED if details.get("too_few"):
            return _("It ended early, because too few players were left.")
        case Kind.ENDED:
            return _("{by} ended it. Unfinished games are settled as they stand.", by=by)
        case Kind.ENTERED:
            return _("{name} entered after the start.", name=name)
        case Kind.WITHDREW:
            return _("{name} withdrew.", name=name)
        case Kind.REMOVED:
            return _("{by} removed {name}.", by=by, name=name)
        case Kind.ABSENT:
            return _("{name} was taken out, having made no move in the latest games.", name=name)
        case Kind.EXTENDED:
            return _("{by} extended {round} until {when}.", by=by, round=what, when=when)
        case Kind.GRACE:
            return _("A vacation or blocked mail held a game up, so {round} ends on {when}.", round=what, when=when)
        case Kind.OUTAGE:
            return _("The site or its mail was down for a time, so {round} ends on {when}.", round=what, when=when)
        case Kind.SETTLED:
            return ngettext(
                "At the end of {round}, {count} unfinished game was settled.",
                "At the end of {round}, {count} unfinished games were settled.",
                details["games"],
                round=what,
            )
        case Kind.CORRECTED:
            return _correction(entry, loaded, by, what)
        case Kind.CHANGED:
            return _("{by} changed {options} for the games to come.", by=by, options=_option_names(details["fields"]))


def _round_name(loaded: LoadedTournament, number: int) -> str:
    if loaded.tournament.is_ladder:
        return _("challenge {number}", number=number)
    return _("round {number}", number=number)


def _correction(entry: LogEntry, loaded: LoadedTournament, by: str, what: str) -> str:
    pairings: list[Pairing] = loaded.pairings_in(loaded.round(entry.details["round"]))
    [entrants] = (pairing.entrants for pairing in pairings if pairing.pk == entry.details["pairing"])
    names, places = [loaded.names[entrant] for entrant in entrants], entry.details["places"]
    if places is None:
        return _("{by} restored the result of {names} in {round}.", by=by, names=join_list(names), round=what)
    result = join_list(
        _("{name} forfeits", name=name) if place is None else _("{name} has place {place}", name=name, place=place)
        for name, place in zip(names, places, strict=True)
    )
    return _("{by} corrected a result in {round}: {result}.", by=by, round=what, result=result)


def _option_names(fields: list[str]) -> str:
    clock = _("the clock")
    names = {
        "rules": _("the rules"),
        "round_seconds": _("the length of a round"),
        "allows_undo": _("whether undo is allowed"),
        "hints": _("whether hints are allowed"),
    }
    return join_list(dict.fromkeys(names.get(field, clock) for field in fields))
