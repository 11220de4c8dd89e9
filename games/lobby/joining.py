"""The actions of an invitee or other player in an open game: accept, join, decline and leave."""

from datetime import timedelta

from django.db.models import Q

from games.accounts.address_confirmation import confirm_address
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game, lock_players
from games.core.rate_limits import RateLimit
from games.models import Cancellation, Game, Invitation, Player, Seat
from games.text import _

from . import host_actions, hosting, open_game
from .host_news import tell_host_of_guest
from .invitations import PLACEHOLDER_NAME, note_refusal
from .open_game import Reason

JOIN_LIMIT = RateLimit("open seats taken", 30, timedelta(days=1))


def accept(seat: Seat, *, name: str = "", client: str = "") -> str:
    """Accept an invitation or, for the host, confirm a game that was requested by mail.

    `name` is used only for a player whose address was not yet confirmed. Returns the receipt, or "" if another mail
    follows anyway.
    """
    assert seat.player is not None
    with lock_players(seat.player), open_game.lock_seat(seat) as (loaded, seat):
        open_game.require_open(loaded.game)
        if seat.accepted:
            return _("You have your seat already. The game starts when the table is full.")
        assert seat.player is not None
        invitation = Invitation.objects.filter(seat=seat).first()
        Invitation.objects.filter(seat=seat).update(held=False)  # so that confirming does not mail this one
        confirm_address(seat.player, name or (invitation.name if invitation else ""))
        if not open_game.is_host(loaded, seat):
            return _take_seat(loaded, seat)
        hosting.count_hosted_game(seat.player)
        _mark_accepted(seat)
        hosting.send_invitations(loaded, client or f"player {seat.player.pk}")
    return ""


def join(game_id: str, player: Player) -> Seat:
    """Give a signed-in player the seat that they were invited to, or else a free one. Safe to repeat."""
    with lock_game(game_id) as loaded:
        seat = seat_held_for(loaded, player)
        if seat and seat.accepted:
            return seat
        if loaded.game.started_at or (seat is None and not open_game.free_seats(loaded)):
            raise Declined(_("Every seat is taken."), code="full")
        open_game.require_open(loaded.game)
        if not open_game.is_confirmed(loaded):
            raise Declined(_("The host has not confirmed this game yet."), code="not_confirmed")
        if seat is None and not JOIN_LIMIT.consume(player.pk):
            raise Declined(_("You can join at most {most} games a day.", most=JOIN_LIMIT.limit), code="rate_limited")
        seat = seat or open_game.add_seat(loaded, Seat())
        seat.player = player
        _take_seat(loaded, seat)
    return seat


def seat_held_for(loaded: LoadedGame, player: Player) -> Seat | None:
    """Return the player's seat, or the seat of an invitation to them that was never mailed, if any."""
    if own := next((seat for seat in loaded.seats if seat.player_id == player.pk), None):
        return own
    invitation = Invitation.objects.filter(Q(address=player.email) | Q(rival=player), seat__game=loaded.game).first()
    return next((seat for seat in loaded.seats if invitation and seat.pk == invitation.pk), None)


def decline(seat: Seat) -> str:
    """Decline an invitation, or leave before the start. If the host leaves, the game is cancelled."""
    with open_game.lock_seat(seat) as (loaded, seat):
        assert seat.player is not None
        if open_game.is_host(loaded, seat):
            return host_actions.cancel(loaded.game.pk, seat.player)
        if seat.accepted or loaded.game.status == Game.Status.OPEN:
            open_game.require_open(loaded.game)
            _leave(loaded, seat)
            note_refusal(seat.player)
        elif not Cancellation.objects.filter(game=loaded.game, reason=Reason.LEFT).exists():
            # A no that comes too late is still an answer, but counts only once.
            open_game.remove_seat(loaded, seat, Reason.LEFT)
            note_refusal(seat.player)
            return open_game.cancellation_message(loaded.game)
    return open_game.cancellation_message(seat.game)


def leave_open_games(player: Player) -> None:
    """Cancel the open games that the player hosts, and leave the others. Call this before erasing their address."""
    for game_id in list(player.hosted.filter(status=Game.Status.OPEN).order_by("pk").values_list("pk", flat=True)):
        with lock_game(game_id) as loaded:
            if loaded.game.status == Game.Status.OPEN:
                open_game.cancel_game(loaded, Reason.BY_HOST)
    invitations = Invitation.objects.filter(Q(rival=player) | Q(address=player.email))
    theirs = Q(player=player) | Q(pk__in=invitations.values("seat"))
    for found in Seat.objects.filter(theirs, game__status=Game.Status.OPEN).order_by("game_id"):
        with open_game.lock_seat(found) as (loaded, seat):
            if loaded.game.status == Game.Status.OPEN:
                _leave(loaded, seat)


def _take_seat(loaded: LoadedGame, seat: Seat) -> str:
    """Accept the seat, then start the game if it is full or else notify the host. Return the receipt, if any."""
    _mark_accepted(seat)
    if open_game.start_if_full(loaded):
        return ""
    tell_host_of_guest(loaded, seat, "came")
    if seat.player and not seat.player.reachable:
        return _("You have your seat. The game starts when the table is full, but your game mail is switched off.")
    return _("You have your seat. The game starts when the table is full, and you will get a mail then.")


def _mark_accepted(seat: Seat) -> None:
    seat.accepted, seat.name = True, "" if seat.name == PLACEHOLDER_NAME else seat.name
    seat.save(update_fields=["player", "accepted", "name"])
    Invitation.objects.filter(seat=seat).delete()


def _leave(loaded: LoadedGame, seat: Seat) -> None:
    """Free the seat and notify the host. A rematch that is left with too few players is cancelled."""
    open_game.remove_seat(loaded, seat, Reason.LEFT)
    if len(loaded.seats) < hosting.MIN_PLAYERS and Game.objects.filter(rematch=loaded.game).exists():
        open_game.cancel_game(loaded, Reason.NO_RIVAL)
    elif open_game.is_confirmed(loaded):
        tell_host_of_guest(loaded, seat, "left")
