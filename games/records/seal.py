"""Checking a finished game's deal against the seal that was mailed at its start. docs/shuffle.md explains it."""

import re
import unicodedata
from typing import Any

from games.engine import Deal

from .json_stream import BadRecord
from .replay import history_of

_LONGEST_COPY = 400  # characters, with whatever was copied along
_NO_PART_OF_IT = re.compile(r"[\W_]")


def read_seal(copied: str) -> str | None:
    """The 64 digits of a seal as people copy it: in any case, wrapped, quoted or in groups. None if it is none."""
    if len(copied) > _LONGEST_COPY:
        return None
    seal = "".join(str(unicodedata.decimal(char, char)) for char in _NO_PART_OF_IT.sub("", copied)).lower()
    return seal if re.fullmatch("[0-9a-f]{64}", seal) else None


def verified_seal(record: dict[str, Any], mailed: str | None = None) -> str:
    """The seal of the record's deal and salt. It equals `mailed` and the record's own, and all the moves fit the deal.

    Raises BadRecord where any of that is not so, or where there is no seal to compare with.
    """
    if "deal" not in record:
        raise BadRecord("it has no deal, which stays secret until the game is over")
    salt, stated = record.get("salt"), record.get("seal")
    if not isinstance(salt, str) or not (salt.isascii() and salt.isalnum()):
        raise BadRecord('it needs a "salt" of letters and digits')
    history_of(record)
    seal = Deal.from_data(record["deal"]).seal(salt)
    if mailed is None and stated is None:
        raise BadRecord("it has no seal; give the one from the start mail")
    if mailed not in (None, seal):
        raise BadRecord(f"MISMATCH: its deal and salt give {seal}, not the seal from the start mail")
    if stated is not None and read_seal(str(stated)) != seal:
        raise BadRecord(f"MISMATCH: its deal and salt give {seal}, not the seal that it states")
    return seal
