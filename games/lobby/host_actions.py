"""What a host does with an open game: invite, withdraw an invitation, start early and cancel.

A host need not have a seat, so each function takes the player and locks the game itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Q

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.player_identity import clean_address
from games.core.rate_limits import RateLimit
from games.models import Invitation, Player
from games.text import _, command_word

from . import open_game
from .earlier_links import reuse_earlier_seats
from .hosting import MIN_PLAYERS, refuse_own_address
from .invitations import invited_seat, send_invitation, sharing_advice
from .open_game import Reason
from .past_rivals import rivals_by_handle
from .seat_list import seat_list

EXTRA_INVITATION_LIMIT = RateLimit("invitations added to a game", 10, timedelta(days=30))


def invite(game_id: str, host: Player, text: str, *, client: str) -> str:
    """Invite one more address to a free seat."""
    return _invite(game_id, host, Invitation(address=clean_address(text), language=host.language), client)


def invite_rival(game_id: str, host: Player, handle: str, *, client: str) -> str:
    """Invite a past rival to a free seat, by their handle."""
    return _invite(game_id, host, Invitation(rival=rivals_by_handle(host, [handle])[0]), client)


def withdraw(game_id: str, host: Player, key: str) -> str:
    """Take back an invitation that has no answer yet, and free its seat. `key` is that of its `ListedSeat`."""
    with _lock_as_host(game_id, host) as loaded:
        invited = next((listed.seat for listed in seat_list(loaded, host) if key and listed.key == key), None)
        if invited is None:
            raise Declined(_("That invitation has been answered meanwhile."))
        open_game.remove_seat(loaded, invited, Reason.LEFT_OUT)
    reuse_earlier_seats(host)
    return _("The invitation is withdrawn, and its seat is free.")


def can_start(loaded: LoadedGame) -> bool:
    """Return whether enough seats are taken for a game, and not all of them by bots."""
    seats = open_game.accepted_seats(loaded)
    return len(seats) >= MIN_PLAYERS and any(seat.player for seat in seats)


def start_now(game_id: str, host: Player) -> None:
    """Start the game with the players who have accepted, without waiting for the rest."""
    with _lock_as_host(game_id, host) as loaded:
        if not can_start(loaded):
            message = _("Too few have come yet, so the game cannot start.")
            raise Declined(message, [command_word("cancel")], "too_few")
        open_game.start_with_accepted_seats(loaded)
    reuse_earlier_seats(host)


def cancel(game_id: str, host: Player) -> str:
    with _lock_as_host(game_id, host, confirmed=False) as loaded:
        open_game.cancel_game(loaded, Reason.BY_HOST)
    reuse_earlier_seats(host)
    return _("The game is cancelled.")


def _invite(game_id: str, host: Player, invitation: Invitation, client: str) -> str:
    address, rival = invitation.address, invitation.rival
    with _lock_as_host(game_id, host) as loaded:
        refuse_own_address(host.email or "", [address], host_plays=open_game.host_seat(loaded) is not None)
        if not open_game.free_seats(loaded):
            raise Declined(_("No seat is free."), code="full")
        if address and Invitation.objects.filter(seat__game=loaded.game, address=address).exists():
            raise Declined(_("You have invited that address already."))
        if not EXTRA_INVITATION_LIMIT.consume(loaded.game.pk):
            raise Declined(_("A game can have at most {most} further invitations.", most=EXTRA_INVITATION_LIMIT.limit))
        if not _is_in_game(loaded, (rival and rival.email) or address):
            invitation.seat = open_game.add_seat(loaded, invited_seat())
            invitation.save(force_insert=True)
            send_invitation(loaded, invitation, client)
            if rival:
                return _("{name} is invited.", name=rival.name)
            return f"{_('{address} is invited.', address=address)} {sharing_advice()}"
    # This answer confirms a guess at a guest's address. It comes after the commit, so that each guess is counted.
    raise Declined(_("That person has a seat or an invitation already."))


def _is_in_game(loaded: LoadedGame, address: str) -> bool:
    theirs = Q(player__email=address) | Q(invitation__address=address) | Q(invitation__rival__email=address)
    return loaded.game.seats.filter(theirs).exists()


@contextmanager
def _lock_as_host(game_id: str, player: Player, confirmed: bool = True) -> Iterator[LoadedGame]:
    with lock_game(game_id) as loaded:
        open_game.require_open(loaded.game)
        if loaded.game.host_id != player.pk:
            is_seated = any(seat.player_id == player.pk for seat in open_game.accepted_seats(loaded))
            offers = [command_word("decline")] if is_seated else [command_word("accept"), command_word("decline")]
            raise Declined(_("Only the host can do that."), offers, "not_host")
        if confirmed and not open_game.is_confirmed(loaded):
            raise Declined(_("Confirm the game first."), [command_word("confirm")], "not_confirmed")
        yield loaded
