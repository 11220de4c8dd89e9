"""Reads a roster."""

import re

from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_name
from games.text import _

from .rows import BadRow, Person, Roster

MAX_PEOPLE = 1000
MAX_ROSTER_BYTES = 1_000_000
MAX_ROSTER_LENGTH = 1_000_000


def decode_roster(data: bytes) -> str:
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        raise Declined(
            _("The file is not in UTF-8. Save it as “CSV UTF-8”, or copy its cells and paste them.")
        ) from None


def read_roster(text: str) -> Roster:
    roster = Roster()
    for number, line in enumerate(text.splitlines(), 1):
        cells = [cell.strip() for cell in re.split("[,;\t<>]", line) if cell.strip()]
        if not cells or (number == 1 and "@" not in line):
            continue
        try:
            address = clean_address(next((cell for cell in cells if "@" in cell), cells[-1]))
            name = next((clean_name(cell) for cell in cells if "@" not in cell), "")
            roster.people.append(Person(name, address, line=number))
        except Declined as declined:
            roster.bad_rows.append(BadRow(number, line, declined.message))
    return roster
