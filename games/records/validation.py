"""Validates the parts of a record that only an import needs: options, seats, move sources and chat.

Each `read_` function raises BadRecord.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.conf import settings

from games import bots
from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_line, clean_name
from games.core.titles import clean_title
from games.engine import History, RuleSet
from games.models import Game, Move, Remark
from games.models.games import DEFAULT_SECONDS_PER_MOVE
from games.play.chat import MAX_CHAT_LENGTH
from games.play.game_start import MAX_SECONDS_PER_MOVE, MIN_SECONDS_PER_MOVE
from games.play.plans import parse_plan

from .export import FORMAT, MOVE_SOURCE_KEYS
from .json_stream import BadRecord

Value = TypeVar("Value")
_TYPE_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list"}


@dataclass
class ImportedSeat:
    """Describes who sits in a seat: a bot, a guest, a player with an address or, if none of these, an erased player."""

    bot: str = ""
    guest: bool = False
    address: str = ""
    name: str = ""
    language: str = "en"
    seat_fields: dict[str, Any] = field(default_factory=dict)


def read_options(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return the record's title, clock, salt, flags and times as field values for `Game`."""
    _read_value(record, "format", int, FORMAT)  # `history_of` has refused a newer one
    seconds = record.get("seconds_per_move", DEFAULT_SECONDS_PER_MOVE)
    if isinstance(seconds, float) and seconds.is_integer():
        seconds = int(seconds)
    if seconds is not None and (
        type(seconds) is not int or not MIN_SECONDS_PER_MOVE <= seconds <= MAX_SECONDS_PER_MOVE
    ):
        raise BadRecord(
            f'"seconds_per_move" must be null or a whole number from {MIN_SECONDS_PER_MOVE} to {MAX_SECONDS_PER_MOVE}'
        )
    salt = _read_value(record, "salt", str, "")
    if salt and not (salt.isascii() and salt.isalnum() and len(salt) <= 64):
        raise BadRecord('"salt" must be at most 64 letters and digits')
    try:
        title = clean_title(_read_value(record, "title", str, ""))
    except Declined as declined:
        raise BadRecord(f'"title": {declined.message}') from None
    return {
        "title": title,
        "seconds_per_move": seconds,
        "on_timeout": _read_choice(record, "on_timeout", Game.OnTimeout.values),
        "salt": salt,
        **{name: _read_value(record, name, bool, False) for name in ("skip_weekends", "public", "hints")},
        **{name: _read_time(record, name) for name in ("started_at", "ended_at")},
    }


def read_seats(record: Mapping[str, Any], history: History) -> list[ImportedSeat]:
    seats, hands = record.get("seats"), history.state.hands
    if not isinstance(seats, list) or len(seats) != len(hands) or not all(isinstance(seat, dict) for seat in seats):
        raise BadRecord(f'"seats" must be a list of {len(hands)} objects, each with a "name" and an "email"')
    found: list[ImportedSeat] = []
    for number, seat in enumerate(seats):
        try:
            needs_a_player = not history.state.over and not hands[number].out
            imported = _read_seat(seat, history.state.rules, needs_a_player)
            if imported.address and imported.address in (other.address for other in found):
                raise BadRecord("its address has a seat already")
        except (BadRecord, Declined) as error:
            raise BadRecord(f"seat {number}: {error}") from None
        found.append(imported)
    if not history.state.over and all(imported.bot for imported in found):
        raise BadRecord("an unfinished game needs a seat that is no bot")
    return found


def read_move_sources(record: Mapping[str, Any], history: History) -> list[str]:
    """Return the `Move.Source` of each entry."""
    found: list[str] = [Move.Source.IMPORT] * history.position
    for key, source in MOVE_SOURCE_KEYS.items():
        for number in _read_value(record, key, list, []):
            if type(number) is not int or not 1 <= number <= history.position:
                raise BadRecord(f'"{key}" must list numbers of moves, from 1 to {history.position}')
            found[number - 1] = source
    return found


def read_continued_at(record: Mapping[str, Any], history: History) -> int | None:
    """Return how many entries were copied from another game, or None if this one began with its own deal."""
    if record.get("continued_at") is None:
        return None
    copied = _read_value(record, "continued_at", int, 0)
    if not 0 <= copied <= history.position:
        raise BadRecord(f'"continued_at" must be a number of moves, from 0 to {history.position}')
    return copied


def read_remarks(record: Mapping[str, Any], history: History) -> list[tuple[int, Remark]]:
    """Return the record's chat as unsaved remarks, each with the number of its seat."""
    found = []
    for number, line in enumerate(_read_value(record, "chat", list, []), 1):
        try:
            if not isinstance(line, dict):
                raise BadRecord("it must be an object")
            seat, position = _read_value(line, "seat", int, -1), _read_value(line, "position", int, 0)
            if not (0 <= seat < len(history.state.hands) and 0 <= position <= history.position):
                raise BadRecord('its "seat" or "position" is not in this game')
            kind, text = _read_choice(line, "kind", Remark.Kind.values), clean_line(_read_value(line, "text", str, ""))
            if len(text) > MAX_CHAT_LENGTH or (kind == Remark.Kind.AWAY and not _read_time(line, "text")):
                raise BadRecord(f'its "text" must be at most {MAX_CHAT_LENGTH} characters; for "away", a time')
            at = _read_time(line, "at") or datetime.now(UTC)
        except BadRecord as error:
            raise BadRecord(f"chat line {number}: {error}") from None
        found.append((seat, Remark(number=number, position=position, kind=kind, text=text, at=at)))
    return found


def _read_seat(seat: Mapping[str, Any], rules: RuleSet, needs_a_player: bool) -> ImportedSeat:
    """Read one seat. An erased player is refused if `needs_a_player`, that is, if the seat still has to move."""
    if seat.get("bot"):
        return ImportedSeat(bot=_read_choice(seat, "bot", bots.LEVELS))
    if seat.get("erased") is True and not needs_a_player:
        return ImportedSeat()
    if seat.get("guest") is True:
        name = _read_value(seat, "name", str, "")
        return ImportedSeat(guest=True, name=name and clean_name(name))
    if not seat.get("email"):
        raise BadRecord('it lacks its "email"')
    name, plan = _read_value(seat, "name", str, "").strip(), _read_value(seat, "plan", list, [])
    if not all(isinstance(turn, list) and all(isinstance(choice, str) for choice in turn) for turn in plan):
        raise BadRecord('"plan" must be a list of turns, each a list of moves')
    language = _read_value(seat, "language", str, "").strip().lower().replace("_", "-").partition("-")[0]
    return ImportedSeat(
        address=clean_address(_read_value(seat, "email", str, "")),
        name=name and clean_name(name),
        language=_read_choice({"language": language or None}, "language", list(dict(settings.LANGUAGES))),
        seat_fields={
            "plan": parse_plan(" then ".join(" else ".join(turn) for turn in plan), rules) if plan else [],
            "timeouts": min(max(_read_value(seat, "timeouts", int, 0), 0), 9),
            "stand_in": _read_value(seat, "stand_in", bool, False),
        },
    )


def _read_value(data: Mapping[str, Any], key: str, kind: type[Value], default: Value) -> Value:
    """Return `data[key]`, which must be exactly of type `kind`, or `default` if it is missing or null."""
    value = default if data.get(key) is None else data[key]
    if type(value) is not kind:
        raise BadRecord(f'"{key}" must be {_TYPE_NAMES[kind]}')
    return value


def _read_choice(data: Mapping[str, Any], key: str, choices: Collection[str]) -> str:
    """Return `data[key]`, which must be one of `choices`. The first choice is the default."""
    value = _read_value(data, key, str, str(next(iter(choices))))
    if value not in choices:
        raise BadRecord(f'"{key}" must be one of {", ".join(choices)}')
    return value


def _read_time(data: Mapping[str, Any], key: str) -> datetime | None:
    """Return `data[key]` as an aware datetime (UTC unless it names an offset), or None if it is missing."""
    text = _read_value(data, key, str, "")
    try:
        when = datetime.fromisoformat(text) if text else None
        if when and not 1970 < when.year < 3000:
            raise ValueError(text)
    except ValueError:
        raise BadRecord(f'"{key}" must be a time such as 2027-01-05T18:30:00+00:00') from None
    return when and when.replace(tzinfo=when.tzinfo or UTC)
