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
from games.core.player_identity import default_name
from games.lobby.blocking import blocked_among
from games.models import Club, Member, Player
from games.roster.rows import Person
from games.text import _, ngettext

from .invitation_mail import mail_invitations
from .listeners import MEMBERS_INVITED_LISTENERS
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
        if not new.total:
            return _("There is nobody new to invite.")
        languages = {person.address: person.language or language or inviter.language for person in new.people}
        invitations = _drafts(club, new, languages)
        _store(club, organiser, invitations)
        mail_invitations(invitations, languages)
    return ngettext("{count} person is invited.", "{count} people are invited.", new.total)


def too_many_invitations() -> str:
    return _(
        "At most {most} people a day can be invited to clubs, so nobody was. Invite fewer, or share the club's link.",
        most=MAX_INVITATIONS_A_DAY,
    )


def _digest(club_id: str, invitee: str | int) -> str:
    return hashlib.sha256(f"{club_id} invites {invitee}".encode()).hexdigest()[:32]


def _drafts(club: Club, new: Newcomers, languages: dict[str, str]) -> list[Member]:
    """Return an unsaved invitation for each. It has a player only if they may be invited."""
    blocked = blocked_among([*languages, *(rival.email or "" for rival in new.rivals)])
    allowed = [address for address in languages if address not in blocked and may_sign_up(address)]
    fresh = (Player(email=each, name=default_name(each), language=languages[each]) for each in sorted(allowed))
    Player.objects.bulk_create(fresh, ignore_conflicts=True)
    players = {player.email: player for player in Player.objects.filter(email__in=allowed)}
    drafts = []
    for person in new.people:
        player, digest = players.get(person.address), _digest(club.pk, person.address)
        drafts.append(
            Member(name=person.name, address=person.address, invited_as=digest, same_as=player, player=player)
        )
    for rival in new.rivals:
        player = rival if rival.email and rival.email not in blocked else None
        drafts.append(Member(name=rival.name, invited_as=_digest(club.pk, rival.pk), same_as=rival, player=player))
    return drafts


def _store(club: Club, organiser: Member, invitations: list[Member]) -> None:
    """An invitation takes a lapsed one's row, so that the link in that mail works once more."""
    rows = club.members.filter(player__in=[each.player_id for each in invitations if each.player_id])
    lapsed = {row.player_id: row.pk for row in rows if row.state == State.LAPSED}
    taken = {row.player_id for row in rows if row.state != State.LAPSED}
    for invitation in invitations:
        invitation.club, invitation.invited_by = club, organiser
        if invitation.player_id in taken:
            invitation.player = None
        if invitation.player_id:
            taken.add(invitation.player_id)
            invitation.pk = lapsed.get(invitation.player_id)
        if invitation.pk:
            invitation.save()
    Member.objects.bulk_create(each for each in invitations if each.pk is None)
    for listener in MEMBERS_INVITED_LISTENERS:
        listener(invitations)
