"""Works out which seat, if any, a visitor has in a game, from their session or from a signed link."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone, translation

from games.core import tokens
from games.core.loaded_game import LoadedGame, load_game
from games.core.tokens import Purpose
from games.lobby.first_seat import why_first
from games.models import Game, Player, Seat
from games.web.auth import SiteRequest
from games.web.errors import invalid_link
from games.web.live.versions import table_version


@dataclass(frozen=True)
class Access:
    """A game together with the visitor who is viewing it and their seat."""

    loaded: LoadedGame
    seat: Seat | None  # None for a spectator
    player: Player | None
    base_path: str  # the URL path of the live table, and the prefix of the game's other pages
    by_link: bool = False  # opened with a seat's signed link, not a session

    @property
    def viewer(self) -> int | None:
        """The visitor's seat number, or None for a spectator."""
        return self.seat.number if self.seat else None

    @property
    def zone(self) -> ZoneInfo:
        return self.player.zone if self.player else ZoneInfo("UTC")

    @property
    def playing(self) -> bool:
        """Whether the visitor has a seat that is still in a running game."""
        return self.seat is not None and self.loaded.game.running and not self.loaded.state.hands[self.seat.number].out

    @property
    def why_first(self) -> str:
        return why_first(self.loaded)

    def reloaded(self) -> "Access":
        """Return a copy with the game and seat read again from the database."""
        loaded = load_game(self.loaded.game.pk)
        return replace(self, loaded=loaded, seat=self.seat and loaded.seat(self.seat.pk))

    def path_at(self, position: int) -> str:
        """Return the URL path of the replay at `position`, or of the live table for the latest position."""
        return self.base_path if position >= self.loaded.game.position else f"{self.base_path}at/{max(position, 0)}/"

    def version(self) -> str:
        return table_version(self.loaded, self.seat, timezone.now())


def access_by_account(game_id: str, player: Player | None) -> Access:
    """Return access to the player's own seat if they have one, or else a spectator's access. Raises Http404."""
    try:
        loaded = load_game(game_id)
    except Game.DoesNotExist:
        raise Http404 from None
    seat = next((seat for seat in loaded.seats if player and seat.player_id == player.pk), None)
    return Access(loaded, seat, player, reverse("game", args=[game_id]))


def access_by_link(token: str) -> Access | None:
    """Return access to the seat in a signed link, whoever is signed in, or None if the token is invalid."""
    seat = tokens.verify_seat(token, Purpose.LINK)
    if seat is None:
        return None
    loaded = load_game(seat.game_id)
    return Access(loaded, loaded.seat(seat.pk), seat.player, reverse("play", args=[token]), by_link=True)


def require_seat_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view to get the `Access` of its URL's `token`, and to answer in that player's language.

    If that player is signed in, they go on to the same page of the game's own URL, which they can safely share.
    """

    @wraps(view)
    def wrapper(request: SiteRequest, token: str, **arguments: Any) -> HttpResponse:
        access = access_by_link(token)
        if access is None or access.player is None:
            return invalid_link(request)
        if request.player == access.player and request.method in ("GET", "HEAD"):
            rest = request.get_full_path().removeprefix(access.base_path)
            return redirect(reverse("game", args=[access.loaded.game.pk]) + rest)
        translation.activate(access.player.language)
        return view(request, access, **arguments)

    return wrapper
