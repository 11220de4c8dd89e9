"""The part of a whole record that says which bot, in which version, chose each of the bots' moves."""

from collections.abc import Mapping
from typing import Any

from games.models import Game, Move

from .json_stream import BadRecord

_MAX_LENGTH = Move._meta.get_field("bot_version").max_length or 0


def bot_version_fields(game: Game) -> dict[str, Any]:
    """Return `{"bot_versions": {version: [entry numbers]}}`, or nothing if no version is known."""
    numbers: dict[str, list[int]] = {}
    moves = game.moves.filter(bot_version__isnull=False).order_by("position")
    for position, version in moves.values_list("position", "bot_version"):
        numbers.setdefault(str(version), []).append(position + 1)
    return {"bot_versions": numbers} if numbers else {}


def read_bot_versions(record: Mapping[str, Any], entries: int) -> dict[int, str]:
    """Return the versions by the position before each entry. Raises BadRecord."""
    given = record.get("bot_versions")
    if given is None:
        return {}
    if not isinstance(given, dict) or not all(_is_valid(*item, entries) for item in given.items()):
        raise BadRecord(
            f'"bot_versions" must map names of up to {_MAX_LENGTH} characters to numbers of moves from 1 to {entries}'
        )
    return {number - 1: version for version, numbers in given.items() for number in numbers}


def _is_valid(version: str, numbers: object, entries: int) -> bool:
    is_list = isinstance(numbers, list) and all(type(number) is int and 1 <= number <= entries for number in numbers)
    return is_list and 0 < len(version) <= _MAX_LENGTH and version.isprintable()
