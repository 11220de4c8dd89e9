"""Mails invitations, subject to blocks and rate limits.

The host is never told whether one was sent, because that would reveal something about the address.
"""

from collections.abc import Callable
from datetime import timedelta

from games.accounts.mail_limits import canonical_mailbox, may_receive, may_send
from games.accounts.sign_up_policy import may_sign_up
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.player_identity import get_or_create_player
from games.core.rate_limits import RateLimit
from games.models import Invitation, Player, Seat
from games.notices import kinds, outbox
from games.text import _

from .blocking import has_blocked
from .earlier_links import reuse_earlier_seat

PLACEHOLDER_NAME = "…"  # the name of an invited seat, so that no list of names reveals the invitee's own

UNCONFIRMED_INVITEE_LIMIT = RateLimit("invitations to an unconfirmed address", 1, timedelta(days=30))
INVITEE_LIMIT = RateLimit("invitations to a player", 20, timedelta(days=1))
HOST_TO_INVITEE_LIMIT = RateLimit("invitations from one host to one player", 5, timedelta(days=1))

# Each is called after a newcomer's no, and may send an invitation that it has held back. games/apps.py fills it.
REFUSAL_LISTENERS: list[Callable[[Player], None]] = []


def invited_seat() -> Seat:
    """Return an unsaved seat for an invitee who has not answered."""
    return Seat(accepted=False, name=PLACEHOLDER_NAME)


def sharing_advice() -> str:
    """Return what every host is told, whoever they have invited."""
    return _("An invitation by mail does not always arrive. The sure way is to send your friends the game's link.")


def send_invitation(loaded: LoadedGame, invitation: Invitation, client: str) -> None:
    """Assign the invitation's seat to the invited address or rival, and mail the invitation.

    If the address has blocked invitations or may not sign up, the seat gets no player. If it is unconfirmed and may get
    no more mail, its last invitation from this host leads here, or else this one is held until it answers. Raises
    Declined past the host's rate limit, which counts every address alike.
    """
    seat, host = loaded.seat(invitation.pk), loaded.game.host
    address = invitation.rival.email if invitation.rival else invitation.address
    assert host is not None
    if not may_send(sender=host, client=client):
        raise Declined(_("You have sent many invitations today. Share a link, or try tomorrow."), code="rate_limited")
    if not address or has_blocked(address) or not may_sign_up(address):
        return
    seat.player = player = get_or_create_player(address, language=invitation.language)
    seat.save(update_fields=["player"])
    if player.confirmed:
        invite_player(seat, host)
    elif may_invite_unconfirmed(player):
        _mail_newcomer(seat, invitation.language)
    else:
        Invitation.objects.filter(seat=seat).update(held=True)
        reuse_earlier_seat(loaded, invitation)


def may_invite_unconfirmed(player: Player) -> bool:
    """Count one invitation to a player who has not confirmed their address, and return whether it may be mailed.

    The result reveals something about the address, so no page may show it.
    """
    address = player.email or ""
    mailbox = canonical_mailbox(address)
    if not player.reachable or UNCONFIRMED_INVITEE_LIMIT.is_reached(mailbox):
        return False  # before `may_receive`, or invitations that are not sent would use up the address's sign-in links
    return may_receive(address) and UNCONFIRMED_INVITEE_LIMIT.consume(mailbox)


def lift_invitation_limit(player: Player) -> None:
    """Let an unconfirmed player be mailed one more invitation, because they have answered the last one."""
    if player.email:
        UNCONFIRMED_INVITEE_LIMIT.reset(canonical_mailbox(player.email))


def invite_player(seat: Seat, host: Player) -> None:
    """Mail an invitation to the seat's player. Past the rate limits, it only appears in their list of games."""
    player = seat.player
    if player is None or player.email is None or has_blocked(player.email):
        return
    if HOST_TO_INVITEE_LIMIT.consume((host.pk, player.pk)) and INVITEE_LIMIT.consume(player.pk):
        outbox.notify(seat, kinds.Invitation(), 0)


def send_held_invitations(player: Player) -> None:
    """Send the invitations that were held back until this player confirmed their address."""
    held = Invitation.objects.filter(seat__player=player, held=True)
    for invitation in held.select_related("seat__player", "seat__game__host"):
        if held.filter(pk=invitation.pk).update(held=False) and invitation.seat.game.host:
            invite_player(invitation.seat, invitation.seat.game.host)


def note_refusal(player: Player) -> None:
    """A no is an answer, so a newcomer may get one more invitation: the oldest that is held, or else the next."""
    lift_invitation_limit(player)
    held = Invitation.objects.filter(seat__player=player, held=True)
    oldest = held.select_related("seat__player").order_by("pk").first()
    may_mail = oldest and not has_blocked(player.email or "") and may_invite_unconfirmed(player)
    if oldest and may_mail and held.filter(pk=oldest.pk).update(held=False):
        _mail_newcomer(oldest.seat, oldest.language)
    for listener in REFUSAL_LISTENERS:
        listener(player)


def _mail_newcomer(seat: Seat, language: str) -> None:
    Player.objects.filter(seats=seat).update(language=language)
    outbox.notify(seat, kinds.Invitation(), 0)
