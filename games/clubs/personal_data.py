"""Declares a player's memberships for their download, and that an erased player leaves every club."""

from typing import Any

from django.db.models import Q

from games.core.locks import lock_club
from games.core.transactions import giving_way
from games.models import Club, Erasure, Member, Player
from games.privacy.registry import PersonalData

from .member_states import State, deactivate

_NO_NAME = "…"


def _export(player: Player) -> dict[str, Any]:
    rows = Member.objects.filter(Q(player=player) | Q(same_as=player) | Q(player=None, address=player.email or "-"))
    return {
        "clubs": [
            {
                "id": member.club_id,
                "name": member.club.name,
                "state": member.state,
                "organiser": member.organiser,
                "created_at": member.created_at,
                "joined_at": member.joined_at,
                "invited_as": {"name": member.name, "address": member.address},
            }
            for member in rows.select_related("club").order_by("pk")
        ]
    }


def _forget_address(erasure: Erasure) -> None:
    """Clear what organisers have typed, while the address can still find it. `_leave_clubs` ends the invitations."""
    player = erasure.player
    unmailed = Q(address=player.email or "-") | Q(same_as=player)
    Member.objects.filter(unmailed, player=None).update(same_as=player, address="", name="")
    player.memberships.update(address="", name="")


def _leave_clubs(erasure: Erasure) -> None:
    theirs = Member.objects.filter(Q(player=erasure.player) | Q(same_as=erasure.player))
    for member_id, club_id in list(theirs.order_by("club").values_list("pk", "club")):
        with giving_way(), lock_club(club_id) as club:
            if member := theirs.filter(pk=member_id).first():
                _leave(club, member)


def _leave(club: Club, member: Member) -> None:
    if member.state in (State.ACTIVE, State.INVITED):
        deactivate(club, member, State.LEFT if member.active else State.LAPSED)
    club.members.filter(pk=member.pk).update(address="", name="", invited_as="", same_as=None)
    if member.joined_at and not club.members.exclude(pk=member.pk).filter(joined_at__isnull=False).exists():
        # Nobody else ever joined, so these names were theirs alone, and may name them.
        Club.objects.filter(pk=club.pk).update(name=_NO_NAME)
        club.tournaments.update(name=_NO_NAME)


DATA = PersonalData(export=_export, begin_erasure=_forget_address, finish_erasure=_leave_clubs, keeps=(Member,))
