"""Lists the seats of an open game for display, without revealing who has been invited."""

from typing import NamedTuple

from games.core.loaded_game import LoadedGame
from games.models import Invitation, Player, Seat
from games.text import _

from . import open_game
from .invitations import PLACEHOLDER_NAME


class ListedSeat(NamedTuple):
    seat: Seat
    label: str
    # Names an invitation in the host's forms. The seat's id would show whether `earlier_links` has replaced it.
    key: str = ""


def seat_list(loaded: LoadedGame, viewer: Player | None) -> list[ListedSeat]:
    """Return each seat with its label. The host sees an invitee as they invited them, and others as "Invited"."""
    invitations: dict[int, Invitation] = {}
    if viewer and viewer.pk == loaded.game.host_id:
        invitations = Invitation.objects.filter(seat__game=loaded.game).select_related("rival").in_bulk()
    return [
        _listed(seat, name, invitations.get(seat.pk)) for seat, name in zip(loaded.seats, loaded.names, strict=True)
    ]


def host_name(loaded: LoadedGame) -> str:
    """Return the host's name, or "" if there is no host or they have not confirmed the game."""
    if seat := open_game.host_seat(loaded):
        return loaded.names[seat.number] if seat.accepted else ""
    return loaded.game.host.name if loaded.game.host else ""


def _listed(seat: Seat, name: str, invitation: Invitation | None) -> ListedSeat:
    if invitation is None:
        return ListedSeat(seat, _("Invited") if seat.name == PLACEHOLDER_NAME else name)
    if invitation.rival:
        return ListedSeat(seat, invitation.rival.name, invitation.rival.handle)
    if invitation.address:
        return ListedSeat(seat, invitation.address, invitation.address)
    return ListedSeat(seat, name, str(seat.pk))  # in a rematch
