"""Finds a club's members, names them, and checks what they may do."""

from games.core.declined import Declined
from games.models import Member, Player
from games.text import _
from games.text.seat_names import seat_name


def membership(club_id: str, player: Player | None) -> Member | None:
    """Return the player's row in this club, in whatever state."""
    if player is None:
        return None
    return Member.objects.select_related("player", "club").filter(club=club_id, player=player).first()


def member_name(member: Member) -> str:
    """Return the name of someone who has joined. An invitee's own name would reveal that their address is known."""
    return seat_name(member.player.name if member.player else "", "")


def require_member(member: Member) -> None:
    """Reload the member, whose club must be locked. Raises Declined unless they are in it."""
    member.refresh_from_db(fields=["state", "organiser"])
    if not member.active:
        raise Declined(_("You are not a member of this club."), code="not_member")


def require_organiser(member: Member) -> None:
    require_member(member)
    if not member.organiser:
        raise Declined(_("Only an organiser can do that."), code="not_organiser")
