"""Says where a seat stands in the rematch of its finished game, and how the visitor gets there."""

from dataclasses import dataclass

from django.urls import reverse

from games.core import tokens
from games.core.tokens import Purpose
from games.lobby.rematch import seat_in_rematch
from games.models import Player

from .access import Access


@dataclass(frozen=True)
class Rematch:
    accepted: bool
    started: bool
    path: str  # "" if the visitor has no way in as its player


def rematch_of(access: Access, signed_in: Player | None) -> Rematch | None:
    """A link opens the seat in a rematch that was accepted through it, but not in one that was accepted elsewhere."""
    seat = seat_in_rematch(access.seat) if access.seat and access.loaded.game.rematch_id else None
    if seat is None or seat.player is None:
        return None
    started, path = seat.game.started_at is not None, ""
    if signed_in == seat.player:
        path = reverse("game", args=[seat.game_id])
    elif started and (seat.accepted_by_link or seat.player.guest):
        path = reverse("play", args=[tokens.for_seat(seat, Purpose.LINK)])
    return Rematch(seat.accepted, started, path)
