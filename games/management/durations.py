"""Parses the lengths of time that commands take as options."""

import re

_SECONDS_BY_UNIT = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def parse_duration(text: str, most: int) -> int | None:
    """Return the seconds in a time such as 90m or 3d, or None unless it is one from a second to `most` seconds."""
    found = re.fullmatch(r"([0-9]{1,9})([smhdw])", text)
    seconds = int(found[1]) * _SECONDS_BY_UNIT[found[2]] if found else 0
    return seconds if 0 < seconds <= most else None
