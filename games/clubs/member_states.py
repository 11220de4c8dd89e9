"""The changes of a member's state, which tell the listeners and keep the club an organiser. Lock the club first."""

from datetime import timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import Club, Member
from games.notices import club_kinds, outbox
from games.text import _

from .listeners import MEMBER_GONE_LISTENERS, MEMBER_JOINED_LISTENERS

State = Member.State
MAX_MEMBERS = 1000  # counting those who are invited
NEWS_LIMIT = RateLimit("news of a role in a club", 5, timedelta(days=1))  # or an organiser could flood a member


def require_room(club: Club, newcomers: int) -> None:
    if newcomers and club.members.filter(state__in=[State.ACTIVE, State.INVITED]).count() + newcomers > MAX_MEMBERS:
        message = _("A club has at most {most} members, counting those who are invited.", most=MAX_MEMBERS)
        raise Declined(message, code="full")


def activate(club: Club, member: Member) -> None:
    """Save someone as a member, whatever they were before."""
    member.state, member.joined_at = State.ACTIVE, timezone.now()
    member.address, member.name, member.held = "", "", False
    if club.needs_organiser:
        member.organiser, club.needs_organiser = True, False
        club.save(update_fields=["needs_organiser"])
    member.save()
    for listener in MEMBER_JOINED_LISTENERS:
        listener(member)
    _end_second_invitations(club, member)


def _end_second_invitations(club: Club, member: Member) -> None:
    """Someone who was invited both by address and by name has answered both, so no tournament waits for the other.

    One by address stays, since its end would confirm a guess at their address.
    """
    for second in club.members.filter(state=State.INVITED, player=None, address="", same_as=member.player_id):
        invited_as = second.invited_as
        deactivate(club, second, State.LAPSED)
        club.members.filter(pk=second.pk).update(invited_as=invited_as)


def deactivate(club: Club, member: Member, state: State, by: Member | None = None) -> None:
    """End a membership or an invitation. Only a no keeps the typed address, so that organisers see whose it is."""
    was_organiser = member.organiser
    member.state, member.organiser, member.held = state, False, False
    if state != State.DECLINED:
        member.address, member.name = "", ""
    if state == State.LAPSED:
        member.invited_as = ""  # so that they can be invited again
    member.save()
    for listener in MEMBER_GONE_LISTENERS:
        listener(member, by)
    if was_organiser and not has_other_organiser(member):
        _replace_organiser(club, member)


def tell(member: Member, event: str) -> None:
    """Mail a member a change that somebody else has made to their place in the club."""
    if member.player and NEWS_LIMIT.consume(member.pk):
        outbox.notify_player(member.player, club_kinds.ClubNews(member.pk, event))


def has_other_organiser(member: Member) -> bool:
    organisers = Member.objects.filter(club=member.club_id, state=State.ACTIVE, organiser=True)
    return organisers.exclude(pk=member.pk).exists()


def successor(member: Member) -> Member | None:
    """Return who takes over from the last organiser: whoever has been a member longest."""
    others = Member.objects.filter(club=member.club_id, state=State.ACTIVE, player__email__isnull=False)
    return others.exclude(pk=member.pk).select_related("player").order_by("joined_at", "pk").first()


def _replace_organiser(club: Club, last: Member) -> None:
    if heir := successor(last):
        club.members.filter(pk=heir.pk).update(organiser=True)
        tell(heir, "successor")
        return
    club.needs_organiser = True
    club.save(update_fields=["needs_organiser"])
    # The next to join may be anyone, who must not see the addresses of those who said no.
    for invited in club.members.filter(state__in=[State.INVITED, State.DECLINED]):
        deactivate(club, invited, State.LAPSED)
