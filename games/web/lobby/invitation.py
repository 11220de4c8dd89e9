"""Views for the signed link in an invitation mail, and for the page that blocks invitations."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods

from games.accounts.address_confirmation import confirm_address
from games.core import tokens
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.core.tokens import Purpose
from games.lobby import hosting, joining
from games.lobby.blocking import block, has_blocked, unblock
from games.models import Seat
from games.text import _
from games.web.auth import PlayerRequest, SiteRequest, client_address, require_sign_in
from games.web.flash import flash_declined

from .forms import parse_addresses
from .waiting_room import redirect_to_seat, render_waiting_room


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: SiteRequest, token: str) -> HttpResponse:
    """Show the waiting room as the link's seat sees it. Only a POST changes anything."""
    seat = tokens.verify_seat(token, Purpose.INVITATION)
    if seat is None or seat.player is None:
        return render(request, "lobby/invalid_invitation.html", status=404)
    if request.player is None and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(seat.player.language)
    if request.method == "POST":
        with flash_declined(request):
            if message := _apply_action(request, seat):
                messages.success(request, message)
        return redirect("invitation", token)
    loaded = load_game(seat.game_id)
    if seat not in loaded.seats:  # the seat was removed after the token was checked
        return redirect("invitation", token)
    return redirect_to_seat(seat) if loaded.game.started_at else render_waiting_room(request, loaded, seat)


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def block_invitations(request: PlayerRequest) -> HttpResponse:
    """Let a signed-in player block or allow all invitations to their address."""
    if request.method == "POST":
        messages.success(request, (block if request.POST.get("do") == "block" else unblock)(request.player))
        return redirect("invitations")
    return render(request, "lobby/block_invitations.html", {"blocked": has_blocked(request.player.email or "")})


def _apply_action(request: SiteRequest, seat: Seat) -> str:
    """Carry out the action in the form's `do` field and return its success message, or "". Raises Declined."""
    assert seat.player is not None
    form, client = request.POST, client_address(request)
    match form.get("do", "accept"):
        case "accept":
            return joining.accept(seat, name=form.get("name", ""), client=client)
        case "decline":
            joining.decline(seat)
        case "block":
            block(seat.player)
        case "unblock":
            return unblock(seat.player)
        case "release":
            confirm_address(seat.player)
            return _("Your other invitations are on their way.")
        case "start":
            hosting.start_now(seat)
        case "cancel":
            hosting.cancel(seat)
        case "invite":
            typed = form.get("address", "")[:1000]
            found = parse_addresses(typed)
            return hosting.invite(seat, found[0] if len(found) == 1 else typed, client=client)
        case "withdraw":
            number = form.get("seat", "")
            return hosting.withdraw(seat, int(number) if number.isdecimal() and len(number) < 19 else 0)
        case _:
            raise Declined(_("That form was not understood, so nothing has changed."))
    return ""
