"""Views for the signed link in an invitation mail, and for the page that blocks invitations."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_http_methods

from games.accounts.address_confirmation import adopt_language
from games.core import tokens
from games.core.loaded_game import load_game
from games.core.tokens import Purpose
from games.lobby.blocking import block, has_blocked, unblock
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in

from .room_actions import handle_action
from .waiting_room import answer_poll, redirect_to_seat, render_waiting_room


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: SiteRequest, token: str) -> HttpResponse:
    """Show the waiting room as the link's seat sees it. Only a POST changes anything.

    A player who is signed in needs no secret in their address bar, so they go on to the game's own page.
    """
    seat = tokens.verify_seat(token, Purpose.INVITATION)
    if seat is None or seat.player is None:
        return render(request, "lobby/invalid_invitation.html", status=404)
    if request.player is None and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(seat.player.language)
    is_signed_in = request.player == seat.player
    room = reverse("game", args=[seat.game_id]) if is_signed_in else reverse("invitation", args=[token])
    if request.method == "POST":
        if request.player is None:
            adopt_language(seat.player)
        return handle_action(request, seat.game_id, seat.player, room)
    loaded = load_game(seat.game_id)
    if "pulse" in request.GET:
        return answer_poll(loaded)
    if is_signed_in or seat not in loaded.seats:  # or the seat was removed after the token was checked
        return redirect(room)
    return redirect_to_seat(seat) if loaded.game.started_at else render_waiting_room(request, loaded, seat)


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def block_invitations(request: PlayerRequest) -> HttpResponse:
    """Let a signed-in player block or allow all invitations to their address."""
    if request.method == "POST":
        messages.success(request, (block if request.POST.get("do") == "block" else unblock)(request.player))
        return redirect("invitations")
    return render(request, "lobby/block_invitations.html", {"blocked": has_blocked(request.player.email or "")})
