"""The ways into a club and out of it: accept, decline, join by link and leave."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from games.accounts.address_confirmation import confirm_address
from games.core.declined import Declined
from games.core.locks import lock_club, lock_players
from games.core.rate_limits import RateLimit
from games.lobby.invitations import note_refusal
from games.models import Club, Member, Player
from games.text import _

from .member_states import State, activate, deactivate, require_room

JOINING_LIMIT = RateLimit("clubs joined unasked", 30, timedelta(days=1))


def accept(member: Member, name: str = "") -> str:
    """Accept an invitation, also after a no or after leaving. `name` is used only if the address is unconfirmed."""
    player = member.player
    assert player is not None
    with _lock_with_player(member) as club:
        if member.active:
            return _("You are a member of {club} already.", club=club.name)
        if member.state == State.LAPSED:
            raise Declined(lapsed_message(), code="lapsed")
        typed_name = member.name
        _admit(club, member, player)
        player.refresh_from_db(fields=["confirmed", "name"])
        confirm_address(player, name.strip() or typed_name)  # afterwards, so that it does not mail this invitation
        member.player = player
    return joined_message(club)


def decline(member: Member) -> str:
    """Say no to an invitation. A member is refused, since leaving forfeits their games and so must be asked for."""
    with _lock_with_player(member) as club:
        if member.active:
            raise Declined(_("You are a member of {club} already.", club=club.name), code="member")
        if member.state == State.INVITED:
            deactivate(club, member, State.DECLINED)
            if member.player:
                note_refusal(member.player)
    return _("You have said no to {club}, and will get no more mail from it.", club=club.name)


def leave(member: Member) -> str:
    """Leave the club and its tournaments. For an invitee that is a no."""
    with _lock_with_player(member) as club:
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


def joined_message(club: Club) -> str:
    return _("You have joined {club}.", club=club.name)


def lapsed_message() -> str:
    return _("This invitation was withdrawn or has lapsed. To join, ask an organiser for the club's link.")


def removed_message() -> str:
    return _("An organiser has removed you from this club. Only they can let you back in.")


def old_link_message() -> str:
    return _("This link to a club is incomplete, or has been replaced. Ask a member for the current one.")


@contextmanager
def _lock_with_player(member: Member) -> Iterator[Club]:
    """Lock the member's player and then their club, and reload the member."""
    with lock_players(*filter(None, [member.player])), lock_club(member.club_id) as club:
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
