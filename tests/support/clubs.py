"""Founds clubs and invites people to them inside the test's process."""

from games.clubs import invitations, joining
from games.clubs.founding import found_club
from games.clubs.members import membership
from games.models import Member, OutgoingMail
from games.notices.club_kinds import ClubInvitation
from games.roster.rows import Person

from .scenarios import confirmed_player


def address_of(name):
    return name if "@" in name else f"{name}@example.org"


def new_club(founder="olga", *members, name="Harbour Street", language="en"):
    """Found a club, let the members join by its link in this order, and return its organiser."""
    player = confirmed_player(founder, language)
    club = found_club(name, player)
    for each in members:
        joining.join_by_link(club.join_code, confirmed_player(each, language))
    return membership(club.pk, player)


def invite(organiser, *names, rivals=(), client="192.0.2.1"):
    people = [Person(name.partition("@")[0].title(), address_of(name)) for name in names]
    return invitations.invite(organiser, people, rivals, client=client)


def row_of(organiser, name):
    """Return the row that this person has in the organiser's club."""
    return Member.objects.select_related("player", "club").get(club=organiser.club_id, player__email=address_of(name))


def invitations_to(name):
    """Count the invitations to clubs that were queued for this person."""
    return OutgoingMail.objects.filter(player__email=address_of(name), kind=ClubInvitation.kind, channel="mail").count()
