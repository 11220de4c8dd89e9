"""Invites people to a club, subject to blocks and rate limits.

An organiser is never told whether a mail was sent, or that an address is a member's. So what they see depends only on
whom the club's organisers have named before, and an invitee who has a row already gets a second one, with no player.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from games.accounts.mail_limits import CLUB_SENDER_LIMIT, may_invite_to_club
from games.accounts.sign_up_policy import may_sign_up
from games.core.declined import Declined
from games.core.locks import lock_club
from games.core.player_identity import get_or_create_player
from games.lobby.blocking import has_blocked
from games.lobby.invitations import HOST_TO_INVITEE_LIMIT, INVITEE_LIMIT, may_invite_unconfirmed
from games.models import Club, Member, Player
from games.notices import club_kinds, outbox
from games.roster.rows import Person
from games.text import _, ngettext

from .listeners import MEMBER_INVITED_LISTENERS
from .member_states import State, require_room
from .members import require_organiser

MAX_INVITATIONS_A_DAY = CLUB_SENDER_LIMIT.limit


class Newcomers(NamedTuple):
    people: list[Person]
    rivals: list[Player]

    @property
    def total(self) -> int:
        return len(self.people) + len(self.rivals)


def newcomers(club: Club | None, inviter: Player, people: Sequence[Person], rivals: Sequence[Player]) -> Newcomers:
    """Return those whom `invite` would invite, each once. It is safe to show. `club` is None if it is yet to be."""
    club_id = club.pk if club else ""
    rows = Member.objects.filter(club=club_id)
    named = set(rows.values_list("invited_as", flat=True)) | {_digest(club_id, inviter.email or "")}
    joined = set(rows.filter(state=State.ACTIVE).values_list("player", flat=True))
    by_address = {person.address: person for person in people if _digest(club_id, person.address) not in named}
    by_id = {rival.pk: rival for rival in rivals if _digest(club_id, rival.pk) not in named and rival.pk not in joined}
    return Newcomers(list(by_address.values()), list(by_id.values()))


def invite(
    organiser: Member, people: Sequence[Person], rivals: Sequence[Player] = (), *, client: str, language: str = ""
) -> str:
    """Invite all who were not invited before, or else none and raise Declined. `language` is for a new address."""
    inviter = organiser.player
    assert inviter is not None
    with lock_club(organiser.club_id) as club:
        require_organiser(organiser)
        new = newcomers(club, inviter, people, rivals)
        require_room(club, new.total)
        if not may_invite_to_club(new.total, sender=inviter, client=client):
            raise Declined(too_many_invitations(), code="rate_limited")
        for person in new.people:
            _invite_address(club, organiser, person, person.language or language or inviter.language)
        for rival in new.rivals:
            invitation = Member(name=rival.name, invited_as=_digest(club.pk, rival.pk), same_as=rival)
            _add(club, organiser, invitation, None if not rival.email or has_blocked(rival.email) else rival)
    if not new.total:
        return _("There is nobody new to invite.")
    return ngettext("{count} person is invited.", "{count} people are invited.", new.total)


def too_many_invitations() -> str:
    return _(
        "At most {most} people a day can be invited to clubs, so nobody was. Invite fewer, or share the club's link.",
        most=MAX_INVITATIONS_A_DAY,
    )


def send_held_invitations(player: Player) -> None:
    """Send the invitations that were held back until this player confirmed their address."""
    held = Member.objects.filter(player=player, state=State.INVITED, held=True)
    for member in held.select_related("invited_by"):
        if held.filter(pk=member.pk).update(held=False) and player.email and not has_blocked(player.email):
            _mail_confirmed(member, player)


def _digest(club_id: str, invitee: str | int) -> str:
    return hashlib.sha256(f"{club_id} invites {invitee}".encode()).hexdigest()[:32]


def _invite_address(club: Club, organiser: Member, person: Person, language: str) -> None:
    address, player = person.address, None
    if not has_blocked(address) and may_sign_up(address):
        player = get_or_create_player(address, language=language)
    invitation = Member(name=person.name, address=address, invited_as=_digest(club.pk, address), same_as=player)
    _add(club, organiser, invitation, player)
    if invitation.player and not invitation.player.confirmed and not invitation.held:
        _set_language(invitation.player, language)


def _add(club: Club, organiser: Member, invitation: Member, player: Player | None) -> None:
    """Save the invitation and mail it. It takes a lapsed one's row, so that the link in that mail works once more."""
    earlier = club.members.filter(player=player).first() if player else None
    if earlier and earlier.state == State.LAPSED:
        invitation.pk = earlier.pk
    elif earlier:
        player = None
    invitation.club, invitation.invited_by, invitation.player = club, organiser, player
    invitation.held = player is not None and not player.confirmed and not may_invite_unconfirmed(player)
    invitation.save()
    for listener in MEMBER_INVITED_LISTENERS:
        listener(invitation)
    if player and player.confirmed:
        _mail_confirmed(invitation, player)
    elif player and not invitation.held:
        outbox.notify_player(player, club_kinds.ClubInvitation(invitation.pk))


def _mail_confirmed(member: Member, player: Player) -> None:
    """Past the rate limits, the invitation only appears on the player's own pages."""
    inviter = member.invited_by.player_id if member.invited_by else None
    if HOST_TO_INVITEE_LIMIT.consume((inviter, player.pk)) and INVITEE_LIMIT.consume(player.pk):
        outbox.notify_player(player, club_kinds.ClubInvitation(member.pk))


def _set_language(player: Player, language: str) -> None:
    """Never wait for the player's row, because the club is locked already and players are locked first."""
    row = Player.objects.filter(pk=player.pk)
    if player.language != language and row.select_for_update(no_key=True, skip_locked=True):
        row.update(language=language)
