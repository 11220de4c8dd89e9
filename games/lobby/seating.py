"""What a guest does: accept, join, decline or leave."""

from datetime import timedelta

from django.db.models import Q

from games import notices
from games.declined import Declined
from games.limits import Limit
from games.models import Game, Invitation, Player, Seat
from games.people import clean_name
from games.tables import Table, locked
from games.transactions import writing
from games.wording import _

from . import hosting, room
from .inviting import NAMELESS, send_held_invitations
from .room import Reason

JOINS = Limit("open seats taken", 30, timedelta(days=1))
NEWS_FOR_THE_HOST = Limit("comings and goings told to a host", 10, timedelta(days=1))


def accept(seat: Seat, *, name: str = "", client: str = "") -> str:
    """Take an invited seat, or confirm the game that one asked for by mail. Only a newcomer's `name` is taken.

    Returns the receipt; none where a mail of its own follows.
    """
    with room.at_table(seat) as (table, seat):
        room.require_open(table.game)
        if seat.accepted:
            return _("You have your seat already. The game starts when the table is full.")
        assert seat.player is not None
        invitation = Invitation.objects.filter(seat=seat).first()
        confirm_address(seat.player, name or (invitation.name if invitation else ""), but_for=seat)
        if not room.is_host(table, seat):
            return _sit_down(table, seat)
        hosting.count_game(seat.player)
        _mark_accepted(seat)
        hosting.open_doors(table, client or f"player {seat.player.pk}")
    return ""


def confirm_address(player: Player, name: str = "", but_for: Seat | None = None) -> None:
    """The player has answered a mail of ours, so the invitations that waited for that can go."""
    if player.confirmed:
        return
    player.name, player.confirmed = clean_name(name) if name.strip() else player.name, True
    with writing():
        player.save(update_fields=["name", "confirmed"])
        Invitation.objects.filter(seat=but_for).update(held=False)
        send_held_invitations(player)


def join(game_id: str, player: Player) -> Seat:
    """Seat a signed-in player: where they were invited, or else on a free seat. Twice is as once."""
    with locked(game_id) as table:
        seat = seat_kept_for(table, player)
        if seat and seat.accepted:
            return seat
        if table.game.started_at or (seat is None and not room.free_seats(table)):
            raise Declined(_("Every seat is taken."), code="full")
        room.require_open(table.game)
        if not room.is_confirmed(table):
            raise Declined(_("The host has not confirmed this game yet."), code="not_confirmed")
        if seat is None and not JOINS.allows(player.pk):
            raise Declined(_("You can join at most {most} games a day.", most=JOINS.most), code="rate_limited")
        seat = seat or room.add_seat(table, Seat())
        seat.player = player
        _sit_down(table, seat)
    return seat


def seat_kept_for(table: Table, player: Player) -> Seat | None:
    """Their own seat, or the one of an invitation to their address that was never mailed."""
    if own := next((seat for seat in table.seats if seat.player_id == player.pk), None):
        return own
    invitation = Invitation.objects.filter(seat__game=table.game, address=player.email).first()
    return next((seat for seat in table.seats if invitation and seat.pk == invitation.pk), None)


def decline(seat: Seat) -> str:
    """Say no to an invitation, or leave before the start. A host who leaves cancels the game."""
    with room.at_table(seat) as (table, seat):
        room.require_open(table.game)
        if room.is_host(table, seat):
            return hosting.cancel(seat)
        _leave(table, seat)
    return room.why_cancelled(seat.game)


def leave_open_games(player: Player) -> None:
    """For erasing an account, while it still has its address: cancel what it hosts, and free its other seats."""
    theirs = Q(player=player) | Q(invitation__address=player.email) if player.email else Q(player=player)
    for found in Seat.objects.filter(theirs, game__status=Game.Status.OPEN).order_by("game_id"):
        with room.at_table(found) as (table, seat):
            if table.game.status != Game.Status.OPEN:
                continue
            if room.is_host(table, seat):
                room.call_off(table, Reason.BY_HOST)
            else:
                _leave(table, seat)


def _sit_down(table: Table, seat: Seat) -> str:
    _mark_accepted(seat)
    if room.start_if_full(table):
        return ""
    _tell_host(table, "came")
    return _("You have your seat. The game starts when the table is full, and you will get a mail then.")


def _mark_accepted(seat: Seat) -> None:
    seat.accepted, seat.name = True, "" if seat.name == NAMELESS else seat.name
    seat.save(update_fields=["player", "accepted", "name"])
    Invitation.objects.filter(seat=seat).delete()


def _leave(table: Table, seat: Seat) -> None:
    room.set_aside(table, seat, Reason.LEFT)
    if len(table.seats) < hosting.FEWEST_PLAYERS and Game.objects.filter(rematch=table.game).exists():
        room.call_off(table, Reason.NO_RIVAL)
    elif room.is_confirmed(table):
        _tell_host(table, "left")


def _tell_host(table: Table, news: str) -> None:
    host = room.host_seat(table)
    if host and NEWS_FOR_THE_HOST.allows(table.game.pk):
        notices.tell(host, "hosting", 0, again=notices.anew(), news=news)
