"""A visitor is one open table or waiting room. The path of its live connection says which game and seat it shows."""

import re
from dataclasses import dataclass
from datetime import datetime

from games.core import tokens
from games.core.tokens import Purpose
from games.models import Game, Seat

_PATH = re.compile(rf"/live/(?:seat/({tokens.PATTERN})|game/([a-z0-9]{{1,20}}))/")


@dataclass(eq=False)
class Visitor:
    game_id: str
    seat_id: int | None = None  # None for a spectator
    key: str = ""  # the player's, when the connection was opened
    present_until: datetime | None = None  # set by each input on the page


def live_path(game: Game, seat: Seat | None) -> str:
    """Return the path of a page's live connection. Its token can neither show the table nor move."""
    return f"/live/seat/{tokens.for_seat(seat, Purpose.LIVE)}/" if seat else f"/live/game/{game.pk}/"


def visitor_at(path: str) -> Visitor | None:
    """Return the visitor who connects to this path, or None if its game is unknown or off, or its token is bad."""
    found = _PATH.fullmatch(path)
    if found and found[1]:
        seat = tokens.verify_seat(found[1], Purpose.LIVE)
        return Visitor(seat.game_id, seat.pk, seat.player.key) if seat and seat.player else None
    if found and Game.objects.filter(pk=found[2]).exclude(status=Game.Status.CANCELLED).exists():
        return Visitor(found[2])
    return None
