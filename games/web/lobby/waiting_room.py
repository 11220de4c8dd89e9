"""The waiting room, which is the page of a game that has not started, and the view that takes a seat in it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.core import links, tokens
from games.core.loaded_game import LoadedGame
from games.core.tokens import Purpose
from games.lobby import game_summary, joining, open_game
from games.lobby.blocking import has_blocked
from games.lobby.expiry import expires_at
from games.lobby.hosting import MIN_PLAYERS
from games.lobby.seat_list import host_name, seat_list
from games.models import Game, Invitation, Seat
from games.models.players import MAX_NAME_LENGTH
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in
from games.web.flash import flash_declined


def render_waiting_room(request: SiteRequest, loaded: LoadedGame, seat: Seat | None = None) -> HttpResponse:
    """Render the page of an open or cancelled game. `seat` is the seat in the visitor's signed link, if any."""
    if seat is None and request.player:
        seat = joining.seat_held_for(loaded, request.player)
    seat = seat and loaded.seat(seat.pk)
    player = seat.player if seat else None
    context: dict[str, Any] = {
        "game": loaded.game,
        "seat": seat,
        "token": tokens.for_seat(seat, Purpose.INVITATION) if seat and player else "",
        "is_host": bool(seat and open_game.is_host(loaded, seat)),
        "blocked": bool(player and player.email and has_blocked(player.email)),
    }
    if loaded.game.status != Game.Status.OPEN:
        held = bool(player and not player.confirmed and Invitation.objects.filter(seat__player=player, held=True))
        return render(
            request,
            "lobby/cancelled_game.html",
            context | {"reason": open_game.cancellation_message(loaded.game), "has_held_invitations": held},
        )
    visitor = player or request.player
    context |= {
        "host": host_name(loaded),
        "guests": seat_list(loaded, seat),
        "free_seats": open_game.free_seats(loaded),
        "can_start": len(open_game.accepted_seats(loaded)) >= MIN_PLAYERS,
        "summary": game_summary.summary_phrases(loaded.game),
        "details": game_summary.detail_sentences(loaded.game),
        "expires_at": expires_at(loaded),
        "zone": visitor.zone if visitor else ZoneInfo("UTC"),
        "share_url": links.game(loaded.game.pk),
        "name": _name_to_offer(seat),
        "max_name_length": MAX_NAME_LENGTH,
    }
    return render(request, "lobby/waiting_room.html", context)


@require_POST
@require_sign_in
def join(request: PlayerRequest, game_id: str) -> HttpResponse:
    try:
        with flash_declined(request):
            joining.join(game_id, request.player)
    except Game.DoesNotExist:
        raise Http404 from None
    return redirect("game", game_id)


def redirect_to_seat(seat: Seat) -> HttpResponse:
    """Redirect to the table through the seat's signed link."""
    return redirect(links.seat(seat).removeprefix(links.site("")))


def _name_to_offer(seat: Seat | None) -> str | None:
    """Return the name to prefill for a new player, or None if the visitor is not asked for a name."""
    if seat is None or seat.player is None or seat.player.confirmed:
        return None
    invited_name = Invitation.objects.filter(seat=seat).values_list("name", flat=True).first()
    return invited_name or seat.player.name
