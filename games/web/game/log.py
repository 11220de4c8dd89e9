"""What has happened at a table, in plain words, as one viewer may know it."""

from datetime import datetime
from typing import NamedTuple

from games.engine.events import Event, event, events_since_turn
from games.models import Move, Remark
from games.play.moves import PLAYER_SOURCES
from games.text.events import describe
from games.text.remarks import remark

from .access import Access

MOVES_A_PAGE = 80
REMARKS_A_PAGE = 15
_MAX_NEWS = 6


class Line(NamedTuple):
    event: Event
    text: str


class Said(NamedTuple):
    number: int
    seat: int | None  # None for news, which has no speaker
    text: str
    at: datetime


def news(sitting: Access, position: int) -> list[Line]:
    """What changed since the viewer's last turn; for a spectator or in a replay, the move that led here."""
    loaded, viewer = sitting.loaded, sitting.viewer
    if viewer is None or not sitting.playing or position != loaded.game.position:
        return _lines(sitting, [event(loaded.history, position, viewer)] if position else [])
    events = events_since_turn(loaded.history, viewer)
    if len(events) > 1 and events[0].seat == viewer and loaded.sources[events[0].number - 1] in PLAYER_SOURCES:
        events = events[1:]
    return _lines(sitting, events[-_MAX_NEWS:])


def moves_around(sitting: Access, position: int) -> list[Line]:
    """A page of the history that holds `position`, newest first."""
    history = sitting.loaded.history
    last = min(history.position, max(position + MOVES_A_PAGE // 2, MOVES_A_PAGE))
    numbers = range(last, max(last - MOVES_A_PAGE, 0), -1)
    return _lines(sitting, [event(history, number, sitting.viewer) for number in numbers])


def talk(sitting: Access, last: int | None) -> list[Said]:
    """A page of remarks up to number `last`, oldest first. They are for the seats alone."""
    if sitting.seat is None:
        return []
    loaded, names = sitting.loaded, sitting.loaded.names
    remarks = loaded.game.remarks.filter(number__lte=last or loaded.game.remark_count).order_by("-number")
    return [
        Said(number, seat, text, at)
        if kind == Remark.Kind.CHAT
        else Said(number, None, remark(kind, names[seat], text, sitting.zone), at)
        for number, seat, kind, text, at in list(
            remarks.values_list("number", "seat__number", "kind", "text", "at")[:REMARKS_A_PAGE]
        )[::-1]
    ]


def _lines(sitting: Access, events: list[Event]) -> list[Line]:
    names, sources = sitting.loaded.names, sitting.loaded.sources
    return [Line(each, describe(each, names, sources[each.number - 1] == Move.Source.STAND_IN)) for each in events]
