"""The page of a game that has not begun."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games import links, tokens
from games.lobby import room, seating, terms
from games.lobby.blocking import has_blocked
from games.lobby.guest_list import guest_list, host_name
from games.lobby.hosting import FEWEST_PLAYERS
from games.lobby.lapsing import lapses_at
from games.models import Game, Invitation, Seat
from games.models.players import MAX_NAME
from games.tables import Table
from games.tokens import Purpose
from games.web.telling import or_why_not
from games.web.visitors import PlayerVisit, Visit, signed_in


def waiting_room(request: Visit, table: Table, seat: Seat | None = None) -> HttpResponse:
    """For an open or cancelled game. `seat` is the one that a signed link has opened, if any."""
    if seat is None and request.player:
        seat = seating.seat_kept_for(table, request.player)
    seat = seat and table.seat(seat.pk)
    player = seat.player if seat else None
    page: dict[str, Any] = {
        "game": table.game,
        "seat": seat,
        "token": tokens.for_seat(seat, Purpose.INVITATION) if seat and player else "",
        "is_host": bool(seat and room.is_host(table, seat)),
        "blocked": bool(player and player.email and has_blocked(player.email)),
    }
    if table.game.status != Game.Status.OPEN:
        held = bool(player and not player.confirmed and Invitation.objects.filter(seat__player=player, held=True))
        return render(request, "lobby/cancelled.html", page | {"why": room.why_cancelled(table.game), "held": held})
    reader = player or request.player
    page |= {
        "host": host_name(table),
        "guests": guest_list(table, seat),
        "free": room.free_seats(table),
        "can_start": len(room.present(table)) >= FEWEST_PLAYERS,
        "terms": terms.terms(table.game),
        "small_print": terms.small_print(table.game),
        "lapses_at": lapses_at(table),
        "zone": reader.zone if reader else ZoneInfo("UTC"),
        "share_url": links.game(table.game.pk),
        "name": _name_to_offer(seat),
        "longest_name": MAX_NAME,
    }
    return render(request, "lobby/waiting.html", page)


@require_POST
@signed_in
def join(request: PlayerVisit, game_id: str) -> HttpResponse:
    try:
        with or_why_not(request):
            seating.join(game_id, request.player)
    except Game.DoesNotExist:
        raise Http404 from None
    return redirect("game", game_id)


def to_the_table(seat: Seat) -> HttpResponse:
    return redirect(links.seat(seat).removeprefix(links.site("")))


def _name_to_offer(seat: Seat | None) -> str | None:
    """None for anyone who is not asked for their name."""
    if seat is None or seat.player is None or seat.player.confirmed:
        return None
    signed = Invitation.objects.filter(seat=seat).values_list("name", flat=True).first()
    return signed or seat.player.name
