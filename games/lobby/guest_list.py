"""Who is at an open table, as one viewer may know it."""

from typing import NamedTuple

from games.models import Invitation, Seat
from games.tables import Table
from games.wording import _

from . import room
from .inviting import NAMELESS


class Guest(NamedTuple):
    seat: Seat
    label: str


def guest_list(table: Table, viewer: Seat | None) -> list[Guest]:
    """Until they accept, invitees are the address that the host gave, to the host, and nameless to anyone else."""
    addresses: dict[int, str] = {}
    if viewer and room.is_host(table, viewer):
        addresses = dict(Invitation.objects.filter(seat__game=table.game).values_list("pk", "address"))
    return [
        Guest(seat, name if seat.name != NAMELESS else addresses.get(seat.pk) or _("Invited"))
        for seat, name in zip(table.seats, table.names, strict=True)
    ]


def host_name(table: Table) -> str:
    host = room.host_seat(table)
    return table.names[host.number] if host and host.accepted else ""
