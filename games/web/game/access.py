"""Who is looking at a table, and by which door they came."""

from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from django.http import Http404
from django.urls import reverse

from games.core import tokens
from games.core.loaded_game import LoadedGame, load_game
from games.core.tokens import Purpose
from games.models import Game, Player, Seat


@dataclass(frozen=True)
class Access:
    loaded: LoadedGame
    seat: Seat | None  # None: a spectator
    player: Player | None
    home: str  # the path of the live table; its other pages lie below it
    by_link: bool = False

    @property
    def viewer(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def zone(self) -> ZoneInfo:
        return self.player.zone if self.player else ZoneInfo("UTC")

    @property
    def playing(self) -> bool:
        """Whether the viewer has turns to come."""
        return self.seat is not None and self.loaded.game.running and not self.loaded.state.hands[self.seat.number].out

    def refreshed(self) -> "Access":
        loaded = load_game(self.loaded.game.pk)
        return replace(self, loaded=loaded, seat=self.seat and loaded.seat(self.seat.pk))

    def at(self, position: int) -> str:
        return self.home if position >= self.loaded.game.position else f"{self.home}at/{max(position, 0)}/"

    def pulse(self) -> str:
        """Changes whenever the viewer's page would. It needs no history, and tells a spectator nothing of chat."""
        game = self.loaded.game
        signs: list[object] = [game.position, int(game.deadline.timestamp()) if game.deadline else 0]
        if self.seat:
            signs += [game.remark_count, len(game.undo_consent), int(game.rematch_id is not None)]
        return ".".join(map(str, signs))


def by_account(game_id: str, player: Player | None) -> Access:
    """Their own seat for a signed-in player who has one, and otherwise a spectator's place. Raises Http404."""
    try:
        loaded = load_game(game_id)
    except Game.DoesNotExist:
        raise Http404 from None
    seat = next((seat for seat in loaded.seats if player and seat.player_id == player.pk), None)
    return Access(loaded, seat, player, reverse("game", args=[game_id]))


def by_link(token: str) -> Access | None:
    """The seat that a signed link opens, whoever is signed in; None for a link that opens nothing."""
    seat = tokens.verify_seat(token, Purpose.LINK)
    if seat is None:
        return None
    loaded = load_game(seat.game_id)
    return Access(loaded, loaded.seat(seat.pk), seat.player, reverse("play", args=[token]), by_link=True)
