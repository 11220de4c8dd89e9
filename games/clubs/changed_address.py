"""Lets the invitations to clubs that wait at a player's new address follow them there."""

from games.accounts.email_change import AddressChange
from games.core.locks import lock_club
from games.models import Member
from games.text import _

from .member_states import State


def take_over_invitations(change: AddressChange) -> str:
    """Give the invitee's rows to the player, who keeps their own where they have been asked or have joined already."""
    player, invitee, waiting = change.player, change.invitee, False
    if invitee is None:
        return ""
    Member.objects.filter(player=None, same_as=invitee).update(same_as=player)
    for member_id, club_id in list(invitee.memberships.order_by("club").values_list("pk", "club")):
        with lock_club(club_id) as club:
            row, own = club.members.filter(pk=member_id), club.members.filter(player=player)
            is_open = row.filter(state=State.INVITED).exists()
            if is_open:
                own.filter(state=State.LAPSED).update(player=None)
            if own.exists():  # ending the second invitation would tell the organisers whose address this is
                row.update(player=None, same_as=player, held=False)
            else:
                row.update(player=player, same_as=player)
            waiting |= is_open and own.filter(state=State.INVITED).exists()
    return _("An invitation to a club was waiting at that address. Answer it under “Clubs”.") if waiting else ""
