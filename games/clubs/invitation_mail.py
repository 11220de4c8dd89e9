"""Mails invitations to a club under the limits of an invitation to a game, or holds them until that is allowed.

A whole roster is counted in a few queries, because every move waits for its transaction.
"""

from collections.abc import Callable

from django.db.models import QuerySet

from games.accounts.mail_limits import UNCONFIRMED_RECIPIENT_LIMIT, canonical_mailbox
from games.core.rate_limits import RateLimit
from games.lobby.blocking import has_blocked
from games.lobby.invitations import (
    HOST_TO_INVITEE_LIMIT,
    INVITEE_LIMIT,
    UNCONFIRMED_INVITEE_LIMIT,
    may_invite_unconfirmed,
)
from games.models import Member, Player
from games.notices import club_kinds, outbox

_Invited = tuple[Member, Player]


def mail_invitations(invitations: list[Member], languages: dict[str, str]) -> None:
    """Mail the new invitations that have a player. `languages` gives, by address, that of an unconfirmed one."""
    invited = [(member, member.player) for member in invitations if member.player]
    _mail_confirmed([(member, player) for member, player in invited if player.confirmed])
    unconfirmed = [(member, player) for member, player in invited if not player.confirmed]
    allowed = [
        each for each in unconfirmed if each[1].reachable and not UNCONFIRMED_INVITEE_LIMIT.is_reached(_mailbox(*each))
    ]
    for limit in (UNCONFIRMED_RECIPIENT_LIMIT, UNCONFIRMED_INVITEE_LIMIT):
        allowed = _within(limit, allowed, _mailbox)
    held = {member.pk for member, _player in unconfirmed} - {member.pk for member, _player in allowed}
    Member.objects.filter(pk__in=held).update(held=True)
    for member, player in allowed:
        _set_language(player, languages.get(member.address, player.language))
        _mail(member, player)


def send_held_invitations(player: Player) -> None:
    """Send the invitations that were held back until this player confirmed their address."""
    held = _held_for(player)
    for member in held.select_related("invited_by"):
        if held.filter(pk=member.pk).update(held=False) and player.email and not has_blocked(player.email):
            _mail_confirmed([(member, player)])


def send_oldest_held(player: Player) -> None:
    """Send one held invitation to an unconfirmed player, if their no to another has made room for it."""
    held = _held_for(player)
    oldest = held.order_by("created_at").first()
    may_mail = oldest and not has_blocked(player.email or "") and may_invite_unconfirmed(player)
    if oldest and may_mail and held.filter(pk=oldest.pk).update(held=False):
        _mail(oldest, player)


def _held_for(player: Player) -> QuerySet[Member]:
    return Member.objects.filter(player=player, state=Member.State.INVITED, held=True)


def _mail_confirmed(invited: list[_Invited]) -> None:
    """Past the rate limits, an invitation only appears on the player's own pages."""
    allowed = _within(HOST_TO_INVITEE_LIMIT, invited, _inviter_and_invitee)
    for member, player in _within(INVITEE_LIMIT, allowed, lambda _member, player: player.pk):
        _mail(member, player)


def _within(limit: RateLimit, invited: list[_Invited], subject: Callable[[Member, Player], object]) -> list[_Invited]:
    results = limit.consume_each([subject(*each) for each in invited])
    return [each for each, is_allowed in zip(invited, results, strict=True) if is_allowed]


def _mailbox(_member: Member, player: Player) -> str:
    return canonical_mailbox(player.email or "")


def _inviter_and_invitee(member: Member, player: Player) -> tuple[int | None, int]:
    return member.invited_by.player_id if member.invited_by else None, player.pk


def _mail(member: Member, player: Player) -> None:
    outbox.notify_player(player, club_kinds.ClubInvitation(member.pk))


def _set_language(player: Player, language: str) -> None:
    """Never wait for the player's row, because the club is locked already and players are locked first."""
    row = Player.objects.filter(pk=player.pk)
    if player.language != language and row.select_for_update(no_key=True, skip_locked=True):
        row.update(language=language)
