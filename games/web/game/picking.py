"""Reads from a request which move a player has picked so far, and applies their taps to it."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from games.engine import View, view
from games.models import Move
from games.text import _

from .access import Access
from .move_picker import MovePicker


@dataclass
class Picking:
    picker: MovePicker | None = None  # None unless the visitor is playing
    warning: str = ""


def read_picking(access: Access, query: dict[str, Any]) -> Picking:
    """Return the picker for the live table, with the query's `move` and `tap`s applied."""
    seat, loaded = access.seat, access.loaded
    picked, taps = query.get("move", ""), query.get("tap", [])
    stale = bool(picked or taps) and seat is not None and _has_moved_since(access, query.get("at"))
    warning = (
        _("That move was picked for an earlier turn, so it is not offered again. This is the table now.")
        if stale
        else ""
    )
    if seat is None or not access.playing:
        return Picking(warning=warning)
    if stale:
        picked, taps = "", []
    seen: View = view(loaded.state, seat.number)
    picker = MovePicker(seen, seat.number, seat.plan, picked, second_choice=bool(query.get("otherwise")) and not stale)
    for tap in taps:
        picker.tap(tap)
    return Picking(picker, warning or picker.parse_error)


def draft_query(move: str, position: int, second_choice: bool = False) -> str:
    """Return the query string that shows a picked move again, or "" if there is none."""
    fields = {"move": move, "at": position} | ({"otherwise": 1} if second_choice else {})
    return f"?{urlencode(fields)}" if move else ""


def _has_moved_since(access: Access, position: int | None) -> bool:
    """A pick outlasts a rival's move, and one by the player's plan, since they may be picking its next step."""
    history, sources = access.loaded.stored
    return position is not None and (
        position > history.position
        or any(
            history.actor(number) == access.viewer and sources[number - 1] != Move.Source.PLAN
            for number in range(position + 1, history.position + 1)
        )
    )
