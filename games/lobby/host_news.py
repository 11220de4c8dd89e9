"""Tells a host who has come or said no, and a host who does not play how the game has ended."""

from datetime import timedelta

from games.core.loaded_game import LoadedGame
from games.core.rate_limits import RateLimit
from games.models import Cancellation, Seat
from games.notices import kinds

from . import open_game
from .invitations import PLACEHOLDER_NAME

HOST_NOTICE_LIMIT = RateLimit("comings and goings told to a host", 10, timedelta(days=1))


def tell_host_of_guest(loaded: LoadedGame, guest: Seat, news: str) -> None:
    if not open_game.is_host(loaded, guest) and HOST_NOTICE_LIMIT.consume(loaded.game.pk):
        open_game.tell_host(loaded, kinds.Hosting(news=news, guest=guest.pk))


def tell_host_of_result(loaded: LoadedGame) -> None:
    if open_game.host_seat(loaded) is None:
        open_game.tell_host(loaded, kinds.Hosting(news="ended"))


def guest_label(seat_id: int | None) -> str:
    """Return what the host knows a guest by: the address that they typed, unless they have seen the guest's name.

    It is "" if the guest has erased their account.
    """
    seat = Seat.objects.select_related("player").filter(pk=seat_id or 0).first()
    if seat is None or seat.player is None or seat.player.erased:
        return ""
    typed = Cancellation.objects.filter(game=seat.game_id).values_list("address", flat=True).first()
    return typed or (seat.name if seat.name != PLACEHOLDER_NAME else "") or seat.player.name
