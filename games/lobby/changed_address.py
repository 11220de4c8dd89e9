"""What follows a player to their new address: the invitations that wait there, and their block on invitations."""

from games.accounts.email_change import AddressChange
from games.models import Game
from games.text import _, ngettext

from . import open_game
from .blocking import block, has_blocked


def take_over_invitations(change: AddressChange) -> str:
    """Give the invitee's seats to the player. In a game where the player has a seat already, free the second one."""
    player, invitee, waiting = change.player, change.invitee, 0
    if invitee is None:
        return ""
    for found in invitee.seats.filter(accepted=False).order_by("game_id"):
        with open_game.lock_seat(found) as (loaded, seat):
            is_open = loaded.game.status == Game.Status.OPEN
            if all(other.player_id != player.pk for other in loaded.seats):
                invitee.seats.filter(pk=seat.pk).update(player=player)
                Game.objects.filter(pk=seat.game_id, host=invitee).update(host=player)  # asked for by a `new` mail
                waiting += is_open
                continue
            # The seat stays the invitee's, so its mail must too: the player's key would otherwise open it by a reply.
            player.mails.filter(seat=seat).update(player=invitee)
            if is_open:
                open_game.remove_seat(loaded, seat, open_game.Reason.LEFT_OUT)
    if not waiting:
        return ""
    return ngettext(
        "{count} invitation was waiting at that address. Answer it under “My games”.",
        "{count} invitations were waiting at that address. Answer them under “My games”.",
        waiting,
    )


def keep_block(change: AddressChange) -> str:
    if has_blocked(change.old_address):
        block(change.player)
    return _("Invitations to you stay blocked.") if has_blocked(change.player.email or "") else ""
