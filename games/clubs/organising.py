"""What an organiser does to a club and its members. Each action is safe to repeat, and raises Declined."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.core.declined import Declined
from games.core.locks import lock_club
from games.models import Club, Member
from games.models.ids import unguessable
from games.text import _

from .founding import clean_club_name
from .member_states import State, deactivate, has_other_organiser, tell
from .members import member_name, require_organiser


def rename(organiser: Member, name: str) -> str:
    with _lock(organiser) as club:
        club.name = clean_club_name(name)
        club.save(update_fields=["name"])
    return _("The club is now called {club}.", club=club.name)


def renew_link(organiser: Member) -> str:
    with _lock(organiser) as club:
        club.join_code = unguessable()
        club.save(update_fields=["join_code"])
    return _("The club has a new link. The old one no longer works.")


def withdraw_invitation(organiser: Member, invited_as: str) -> str:
    """It is not found by its id, which would show whether a row was used again, and so that it has a player."""
    with _lock(organiser) as club:
        member = find_invitation(club.pk, invited_as)
        if member and member.state != State.INVITED:
            raise Declined(_("That invitation has been answered meanwhile."), code="answered")
        if member:
            deactivate(club, member, State.LAPSED, organiser)
    return _("The invitation is withdrawn.")


def find_invitation(club_id: str, invited_as: str) -> Member | None:
    is_usable = invited_as.isascii() and invited_as.isalnum()
    return Member.objects.filter(club=club_id, invited_as=invited_as).first() if is_usable else None


def remove(organiser: Member, member_id: int) -> str:
    """Take a member out of the club and its tournaments. No link lets them back in until `readmit`."""
    with _lock(organiser) as club:
        member = find_member(club.pk, member_id)
        if member.pk == organiser.pk:
            raise Declined(_("To leave the club yourself, use “Leave the club” on its page."))
        if member.active:
            deactivate(club, member, State.REMOVED, organiser)
            tell(member, "removed")
        else:  # they left first, which must not keep their way back open
            club.members.filter(pk=member.pk).update(state=State.REMOVED)
    return _("{name} is removed from the club.", name=member_name(member))


def readmit(organiser: Member, member_id: int) -> str:
    with _lock(organiser) as club:
        member = find_member(club.pk, member_id)
        club.members.filter(pk=member.pk, state=State.REMOVED).update(state=State.LEFT)
    return _("{name} may join again. Send them the club's link.", name=member_name(member))


def set_organiser(organiser: Member, member_id: int, organises: bool) -> str:
    with _lock(organiser) as club:
        member = find_member(club.pk, member_id)
        if not member.active:
            raise _no_member()
        if not organises and not has_other_organiser(member):
            raise Declined(_("A club needs an organiser. Make someone else one first."), code="last_organiser")
        club.members.filter(pk=member.pk).update(organiser=organises)
        if member.organiser != organises and member != organiser:
            tell(member, "organiser" if organises else "member")
    name = member_name(member)
    return (
        _("{name} is an organiser now.", name=name) if organises else _("{name} is no longer an organiser.", name=name)
    )


def find_member(club_id: str, member_id: int) -> Member:
    """Return a present or former member. Never an invitee, whose name would reveal that their address is known."""
    joined = Member.objects.filter(club=club_id, state__in=[State.ACTIVE, State.LEFT, State.REMOVED])
    if member := joined.select_related("player").filter(pk=member_id).first():
        return member
    raise _no_member()


@contextmanager
def _lock(organiser: Member) -> Iterator[Club]:
    with lock_club(organiser.club_id) as club:
        require_organiser(organiser)
        yield club


def _no_member() -> Declined:
    return Declined(_("That person is not a member of this club."), code="not_member")
