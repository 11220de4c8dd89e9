"""Lists the seats of an open game for display, without revealing who has been invited."""

from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.models import Invitation, Seat
from games.text import _

from . import open_game
from .invitations import PLACEHOLDER_NAME


class ListedSeat(NamedTuple):
    seat: Seat
    label: str


def seat_list(loaded: LoadedGame, viewer: Seat | None) -> list[ListedSeat]:
    """Return each seat with its label. The host sees an invitee as the address they typed, and others as "Invited"."""
    addresses: dict[int, str] = {}
    if viewer and open_game.is_host(loaded, viewer):
        addresses = dict(Invitation.objects.filter(seat__game=loaded.game).values_list("pk", "address"))
    return [
        ListedSeat(seat, name if seat.name != PLACEHOLDER_NAME else addresses.get(seat.pk) or _("Invited"))
        for seat, name in zip(loaded.seats, loaded.names, strict=True)
    ]


def host_name(loaded: LoadedGame) -> str:
    """Return the host's name, or "" if there is no host or they have not confirmed the game."""
    host = open_game.host_seat(loaded)
    return loaded.names[host.number] if host and host.accepted else ""
