"""The ways into a club and out of it: accept, decline, join by link, leave, and the operator's enrolment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from games.accounts.address_confirmation import confirm_address
from games.core.bulk import batches
from games.core.declined import Declined
from games.core.locks import lock_club, lock_players
from games.core.player_identity import get_or_create_player
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write, giving_way
from games.lobby.invitations import lift_invitation_limit
from games.models import Club, Member, Player
from games.roster.rows import Person
from games.text import _

from .member_states import State, activate, deactivate, require_room

JOINING_LIMIT = RateLimit("clubs joined unasked", 30, timedelta(days=1))
_ENROLMENT_BATCH = 25


def accept(member: Member, name: str = "") -> str:
    """Accept an invitation, also after a no or after leaving. `name` is used only if the address is unconfirmed."""
    player = member.player
    assert player is not None
    with lock_players(player), _lock(member) as club:
        if member.active:
            return _("You are a member of {club} already.", club=club.name)
        if member.state == State.LAPSED:
            raise Declined(lapsed_message(), code="lapsed")
        typed_name = member.name
        _admit(club, member, player)
        player.refresh_from_db(fields=["confirmed", "name"])
        confirm_address(player, name.strip() or typed_name)  # afterwards, so that it does not mail this invitation
        member.player = player
    return _("You have joined {club}.", club=club.name)


def decline(member: Member) -> str:
    """Say no to an invitation. A member is refused, since leaving forfeits their games and so must be asked for."""
    with _lock(member) as club:
        if member.active:
            raise Declined(_("You are a member of {club} already.", club=club.name), code="member")
        if member.state == State.INVITED:
            deactivate(club, member, State.DECLINED)
            if member.player:
                lift_invitation_limit(member.player)
    return _("You have said no to {club}, and will get no more mail from it.", club=club.name)


def leave(member: Member) -> str:
    """Leave the club and its tournaments. For an invitee that is a no."""
    with _lock(member) as club:
        if member.state == State.INVITED:
            return decline(member)
        if not member.active:
            return _("You are not a member of this club.")
        deactivate(club, member, State.LEFT)
    return _("You have left {club}.", club=club.name)


def join_by_link(code: str, player: Player) -> Member:
    """Make a signed-in player a member of the club with this code. Safe to repeat. Raises Declined."""
    found = club_with_code(code)
    if found is None:
        raise Declined(old_link_message(), code="bad_link")
    with lock_club(found.pk) as club:
        if club.join_code != code:
            raise Declined(old_link_message(), code="bad_link")
        member = _row_for(club, player)
        if not member.active:
            _admit(club, member, player)
    return member


def club_with_code(code: str) -> Club | None:
    return Club.objects.filter(join_code=code).first() if code.isascii() and code.isalnum() else None


def enrol(club: Club, people: Sequence[Person], language: str = "en", organiser: bool = False) -> list[Member]:
    """Make these people members on the operator's word, with confirmed addresses and no invitation."""
    addresses = {person.address for person in people}
    counted = club.members.filter(state__in=[State.ACTIVE, State.INVITED]).values_list("player__email", flat=True)
    require_room(club, len(addresses - set(counted)))
    members: dict[str, Member] = {}
    for batch in batches(people, _ENROLMENT_BATCH):
        with giving_way(), atomic_write():
            players = [_confirmed_player(person, language) for person in batch]
            with lock_club(club.pk) as locked:
                for person, player in zip(batch, players, strict=True):
                    members[person.address] = _enrol_player(locked, player, organiser)
    return list(members.values())


def lapsed_message() -> str:
    return _("This invitation was withdrawn or has lapsed. To join, ask an organiser for the club's link.")


def removed_message() -> str:
    return _("An organiser has removed you from this club. Only they can let you back in.")


def old_link_message() -> str:
    return _("This link to a club is incomplete, or has been replaced. Ask a member for the current one.")


@contextmanager
def _lock(member: Member) -> Iterator[Club]:
    """Lock the member's club, and reload the member."""
    with lock_club(member.club_id) as club:
        try:
            member.refresh_from_db()
        except Member.DoesNotExist:
            raise Declined(lapsed_message(), code="lapsed") from None
        yield club


def _row_for(club: Club, player: Player) -> Member:
    """Return the player's row, or an invitation to their address that was never mailed, or else an unsaved row."""
    unmailed = club.members.filter(player=None, state=State.INVITED, address=player.email or "-")
    member = club.members.filter(player=player).first() or unmailed.first() or Member(club=club, state=State.LAPSED)
    member.player = player
    return member


def _admit(club: Club, member: Member, player: Player) -> None:
    if member.state == State.REMOVED:
        raise Declined(removed_message(), code="removed")
    if member.state != State.INVITED:
        require_room(club, 1)
        if not JOINING_LIMIT.consume(player.pk):
            message = _("You can join at most {most} clubs a day.", most=JOINING_LIMIT.limit)
            raise Declined(message, code="rate_limited")
    activate(club, member)


def _confirmed_player(person: Person, language: str) -> Player:
    if known := Player.objects.filter(email=person.address).first():
        confirm_address(known, person.name)
        return known
    return get_or_create_player(person.address, name=person.name, language=person.language or language, confirmed=True)


def _enrol_player(club: Club, player: Player, organiser: bool) -> Member:
    member = _row_for(club, player)
    member.organiser |= organiser
    if member.active:
        member.save(update_fields=["organiser"])
    else:
        activate(club, member)
    return member
