"""The waiting room, which is the page of a game that has not started, and the view that takes a seat in it."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.core import links
from games.core.loaded_game import LoadedGame
from games.lobby import game_summary, joining, open_game
from games.lobby.blocking import has_blocked
from games.lobby.expiry import expires_at
from games.lobby.first_seat import first_seat_rule
from games.lobby.host_actions import can_start
from games.lobby.invitations import PLACEHOLDER_NAME, sharing_advice
from games.lobby.past_rivals import past_rivals
from games.lobby.seat_list import ListedSeat, host_name, seat_list
from games.models import Cancellation, Game, Invitation, Player, Seat
from games.models.players import MAX_NAME_LENGTH
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in
from games.web.flash import flash_declined
from games.web.live.versions import room_version
from games.web.live.visitors import live_path

from .forms import rival_choices


def render_waiting_room(request: SiteRequest, loaded: LoadedGame, link_seat: Seat | None = None) -> HttpResponse:
    """Render the page of an open or cancelled game. `link_seat` is the seat in the visitor's signed link, if any."""
    game, player = loaded.game, link_seat.player if link_seat else request.player
    seat = joining.seat_held_for(loaded, player) if player else None
    is_host = player is not None and player.pk == game.host_id
    context: dict[str, Any] = {
        "game": game,
        "seat": seat,
        "by_link": link_seat is not None,
        "action_path": request.path if link_seat else reverse("room-action", args=[game.pk]),
        "can_answer": bool(seat and seat.player),  # or else the invitation was never mailed, and they can only join
        "is_host": is_host,
        "is_refresh": "X-Purpose" in request.headers,
        "blocked": bool(player and player.email and has_blocked(player.email)),
    }
    if game.status != Game.Status.OPEN:
        held = bool(player and not player.confirmed and Invitation.objects.filter(seat__player=player, held=True))
        context |= {"reason": open_game.cancellation_message(game), "has_held_invitations": held}
        context["by_host"] = Cancellation.objects.filter(game=game, reason=open_game.Reason.BY_HOST).exists()
        return render(request, "lobby/cancelled_game.html", context)
    guests, free_seats = seat_list(loaded, player), open_game.free_seats(loaded)
    context |= {
        "host": host_name(loaded),
        "host_plays": open_game.host_seat(loaded) is not None,
        "guests": guests,
        "free_seats": free_seats,
        "rivals": _rivals_to_offer(player, guests) if player and is_host and free_seats and not link_seat else [],
        "can_start": can_start(loaded),
        "first_seat_rule": first_seat_rule(game),
        "sharing_advice": sharing_advice(),
        "summary": game_summary.summary_phrases(game),
        "details": game_summary.detail_sentences(game),
        "rules_path": links.rules_path(game.rule_set),
        "expires_at": expires_at(loaded),
        "zone": player.zone if player else ZoneInfo("UTC"),
        "share_url": links.game(game.pk),
        "name": _name_to_offer(seat),
        "max_name_length": MAX_NAME_LENGTH,
        "live_path": live_path(game, None),
        "version": room_version(loaded),
    }
    return render(request, "lobby/waiting_room.html", context)


def answer_poll(loaded: LoadedGame) -> HttpResponse:
    """Answer a waiting room that has no live connection, and asks for its version instead."""
    return HttpResponse(room_version(loaded), content_type="text/plain")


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


def _rivals_to_offer(host: Player, guests: list[ListedSeat]) -> list[tuple[str, str]]:
    """Leave out those who are listed by name. Leaving out one who was invited by address would reveal the address."""
    listed = {guest.key for guest in guests}
    listed |= {seat.player.handle for seat, *_ in guests if seat.player and seat.name != PLACEHOLDER_NAME}
    return [(handle, name) for handle, name in rival_choices(past_rivals(host)) if handle not in listed]
