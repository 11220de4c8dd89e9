"""Checks a finished game's deal against the seal (a hash of it) that was mailed at the start. See docs/shuffle.md."""

import re
import unicodedata
from typing import Any

from games.engine import Deal
from games.engine.deal import drawn_seat

from .json_stream import BadRecord
from .replay import history_of

_MAX_PASTED_LENGTH = 400  # of the pasted text, including any spaces and quote marks
_SEPARATORS = re.compile(r"[\W_]")


def read_seal(pasted: str) -> str | None:
    """Return the 64 hex digits of a pasted seal, or None. It may be in any case, wrapped, quoted or in groups."""
    if len(pasted) > _MAX_PASTED_LENGTH:
        return None
    seal = "".join(str(unicodedata.decimal(char, char)) for char in _SEPARATORS.sub("", pasted)).lower()
    return seal if re.fullmatch("[0-9a-f]{64}", seal) else None


def verified_seal(record: dict[str, Any], mailed: str | None = None) -> str:
    """Compute and return the seal of the record's deal and salt.

    Raises BadRecord if it differs from `mailed` or from the record's own seal, if there is neither to compare with, if
    a move or the record's `cities` do not fit the deal, or if the seal does not draw the record's `drawn_seat`.
    """
    if "deal" not in record:
        raise BadRecord("it has no deal, which stays secret until the game is over")
    salt, stated = record.get("salt"), record.get("seal")
    if not isinstance(salt, str) or not (salt.isascii() and salt.isalnum()):
        raise BadRecord('it needs a "salt" of letters and digits')
    players = len(history_of(record).state.hands)
    deal = Deal.from_data(record["deal"])
    seal = deal.seal(salt)
    if mailed is None and stated is None:
        raise BadRecord("it has no seal; give the one from the start mail")
    if mailed not in (None, seal):
        raise BadRecord(f"MISMATCH: its deal and salt give {seal}, not the seal from the start mail")
    if stated is not None and read_seal(str(stated)) != seal:
        raise BadRecord(f"MISMATCH: its deal and salt give {seal}, not the seal that it states")
    if record.get("cities") not in (None, list(deal.cities)):
        raise BadRecord(f'MISMATCH: its deal has the cities {list(deal.cities)}, not the "cities" that it states')
    if record.get("drawn_seat") not in (None, drawn := drawn_seat(seal, players)):
        raise BadRecord(f'MISMATCH: its seal draws seat {drawn} to move first, not the "drawn_seat" that it states')
    return seal
