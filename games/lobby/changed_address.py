"""What follows a player to their new address: the invitations and seats that it has, and their block on invitations."""

from games.accounts.email_change import AddressChange
from games.core.loaded_game import LoadedGame
from games.models import FollowUp, Game, Player, Seat
from games.notices import kinds
from games.play.follow_ups import follow_up
from games.text import _, ngettext

from . import open_game
from .blocking import block, has_blocked


def take_over_invitations(change: AddressChange) -> str:
    """Give the invitee's seats to the player. In a game where the player has a place already, free the second one."""
    player, invitee = change.player, change.invitee
    if invitee is None:
        return ""
    taken: list[Seat] = []
    has_freed = False
    for found in invitee.seats.order_by("game_id"):
        with open_game.lock_seat(found) as (loaded, seat):
            if loaded.game.host_id != player.pk and all(other.player_id != player.pk for other in loaded.seats):
                invitee.seats.filter(pk=seat.pk).update(player=player)
                Game.objects.filter(pk=seat.game_id, host=invitee).update(host=player)  # asked for by a `new` mail
                taken += [seat] if loaded.game.status != Game.Status.CANCELLED else []
                continue
            # The seat stays the invitee's, so its mail must too: the player's key would otherwise open it by a reply.
            player.mails.filter(seat=seat).update(player=invitee)
            if loaded.game.status == Game.Status.OPEN:
                _free_second_seat(loaded, seat, invitee)
                has_freed = True
    joined = [seat for seat in taken if seat.accepted]
    follow_up(joined, FollowUp.Kind.CLOCK)  # the player's own weekend and vacation count now
    return " ".join(_sentences(len(taken) - len(joined), len(joined), has_freed))


def keep_block(change: AddressChange) -> str:
    if has_blocked(change.old_address):
        block(change.player)
    return _("Invitations to you stay blocked.") if has_blocked(change.player.email or "") else ""


def _free_second_seat(loaded: LoadedGame, seat: Seat, invitee: Player) -> None:
    if loaded.game.host_id != invitee.pk:  # the invitee's erasure cancels a game that they host
        open_game.remove_seat(loaded, seat, open_game.Reason.LEFT_OUT)
        open_game.tell_host(loaded, kinds.Hosting(news="freed"))


def _sentences(waiting: int, joined: int, has_freed: bool) -> list[str]:
    invitations = ngettext(
        "{count} invitation was waiting at that address. Answer it under “My games”.",
        "{count} invitations were waiting at that address. Answer them under “My games”.",
        waiting,
    )
    games = ngettext(
        "{count} game that you joined at that address is now under “My games”.",
        "{count} games that you joined at that address are now under “My games”.",
        joined,
    )
    second_seat = _("Where both addresses had a place in one game, you keep only one.")
    return [text for text, applies in ((invitations, waiting), (games, joined), (second_seat, has_freed)) if applies]
