"""The table page's move history and chat, as text that reveals only what the visitor may know."""

from datetime import datetime
from typing import NamedTuple

from games.engine.events import Event, event, events_since_turn
from games.models import Move, Remark
from games.play.moves import PLAYER_SOURCES
from games.text import _
from games.text.events import describe, headline, milestones
from games.text.remarks import describe_remark

from .access import Access

MOVES_PER_PAGE = 80
REMARKS_PER_PAGE = 15
_MAX_RECENT_MOVES = 6


class HistoryLine(NamedTuple):
    """An entry of the game's history and the sentence that describes it."""

    event: Event
    text: str
    headline: str  # its first sentence, and any city that it met or post that it opened


class ChatLine(NamedTuple):
    """A chat message or an announcement, ready to show."""

    number: int
    seat: int | None  # None for an announcement, which has no speaker
    text: str
    at: datetime
    position: int
    by_viewer: bool


def recent_moves(access: Access, position: int) -> list[HistoryLine]:
    """Return the moves since the viewer's last turn; for a spectator or a replay, the move that led to `position`."""
    loaded, viewer = access.loaded, access.viewer
    if viewer is None or not access.playing or position != loaded.game.position:
        return _describe_events(access, [event(loaded.history, position, viewer)] if position else [])
    events = [each for each in events_since_turn(loaded.history, viewer) if not loaded.is_copied(each.number)]
    if len(events) > 1 and events[0].seat == viewer and loaded.sources[events[0].number - 1] in PLAYER_SOURCES:
        events = events[1:]
    return _describe_events(access, events[-_MAX_RECENT_MOVES:])


def history_page(access: Access, position: int) -> list[HistoryLine]:
    """Return a page of the history around `position`, newest first."""
    history = access.loaded.history
    last = min(history.position, max(position + MOVES_PER_PAGE // 2, MOVES_PER_PAGE))
    numbers = range(last, max(last - MOVES_PER_PAGE, 0), -1)
    return _describe_events(access, [event(history, number, access.viewer) for number in numbers])


def chat_page(access: Access, last: int | None) -> list[ChatLine]:
    """Return a page of remarks up to number `last`, oldest first. Spectators get none."""
    if access.seat is None:
        return []
    loaded, names = access.loaded, access.loaded.names
    remarks = loaded.game.remarks.filter(number__lte=last or loaded.game.remark_count).order_by("-number")
    return [
        ChatLine(number, seat, text, at, position, seat == access.viewer)
        if kind == Remark.Kind.CHAT
        else ChatLine(
            number, None, describe_remark(kind, names[seat], text, access.zone), at, position, seat == access.viewer
        )
        for number, seat, kind, text, at, position in list(
            remarks.values_list("number", "seat__number", "kind", "text", "at", "position")[:REMARKS_PER_PAGE]
        )[::-1]
    ]


def _describe_events(access: Access, events: list[Event]) -> list[HistoryLine]:
    names, sources = access.loaded.names, access.loaded.sources
    lines = []
    for each in events:
        source, stand_in = sources[each.number - 1], access.loaded.by_stand_in(each.number)
        note = f" {_('That was your plan.')}" if source == Move.Source.PLAN and each.seat == access.viewer else ""
        brief = " ".join([headline(each, names, stand_in), *(milestones(each, briefly=True) if each.met else [])])
        lines.append(HistoryLine(each, describe(each, names, stand_in) + note, brief + note))
    return lines
