"""What has happened at a table, in plain words, as one viewer may know it."""

from datetime import datetime
from typing import NamedTuple

from games.engine.events import Event, event, events_since_turn
from games.models import Move, Remark
from games.play.moves import BY_HAND
from games.wording.events import describe
from games.wording.remarks import remark

from .sittings import Sitting

MOVES_A_PAGE = 80
REMARKS_A_PAGE = 15
_MOST_NEWS = 6


class Line(NamedTuple):
    event: Event
    text: str


class Said(NamedTuple):
    number: int
    seat: int | None  # None for news, which has no speaker
    text: str
    at: datetime


def news(sitting: Sitting, position: int) -> list[Line]:
    """What changed since the viewer's last turn; for a spectator or in a replay, the move that led here."""
    table, viewer = sitting.table, sitting.viewer
    if viewer is None or not sitting.playing or position != table.game.position:
        return _lines(sitting, [event(table.history, position, viewer)] if position else [])
    events = events_since_turn(table.history, viewer)
    if len(events) > 1 and events[0].seat == viewer and table.played.sources[events[0].number - 1] in BY_HAND:
        events = events[1:]
    return _lines(sitting, events[-_MOST_NEWS:])


def moves_around(sitting: Sitting, position: int) -> list[Line]:
    """A page of the history that holds `position`, newest first."""
    history = sitting.table.history
    last = min(history.position, max(position + MOVES_A_PAGE // 2, MOVES_A_PAGE))
    numbers = range(last, max(last - MOVES_A_PAGE, 0), -1)
    return _lines(sitting, [event(history, number, sitting.viewer) for number in numbers])


def talk(sitting: Sitting, last: int | None) -> list[Said]:
    """A page of remarks up to number `last`, oldest first. They are for the seats alone."""
    if sitting.seat is None:
        return []
    table, names = sitting.table, sitting.table.names
    remarks = table.game.remarks.filter(number__lte=last or table.game.remark_count).order_by("-number")
    return [
        Said(number, seat, text, at)
        if kind == Remark.Kind.CHAT
        else Said(number, None, remark(kind, names[seat], text, sitting.zone), at)
        for number, seat, kind, text, at in list(
            remarks.values_list("number", "seat__number", "kind", "text", "at")[:REMARKS_A_PAGE]
        )[::-1]
    ]


def _lines(sitting: Sitting, events: list[Event]) -> list[Line]:
    names, sources = sitting.table.names, sitting.table.played.sources
    return [Line(each, describe(each, names, sources[each.number - 1] == Move.Source.STAND_IN)) for each in events]
