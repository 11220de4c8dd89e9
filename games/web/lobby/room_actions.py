"""Carries out the waiting room's forms, for a signed-in player or for the holder of an invitation's link."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.accounts.address_confirmation import confirm_address
from games.core.declined import Declined
from games.lobby import host_actions, joining
from games.lobby.blocking import block, unblock
from games.models import Game, Player
from games.text import _
from games.web.auth import PlayerRequest, SiteRequest, client_address, require_sign_in
from games.web.confirmation import ask_first, is_sure
from games.web.flash import flash_declined

from .forms import MAX_ADDRESS_LIST_LENGTH, parse_addresses


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def act_by_account(request: PlayerRequest, game_id: str) -> HttpResponse:
    """Take the forms of a signed-in player, so that their address bar never holds a secret link."""
    if not Game.objects.filter(pk=game_id).exists():
        raise Http404
    room = reverse("game", args=[game_id])
    return handle_action(request, game_id, request.player, room) if request.method == "POST" else redirect(room)


def handle_action(request: SiteRequest, game_id: str, player: Player, room: str) -> HttpResponse:
    """Carry out the action in the form's `do` field, and return to the path `room`. Cancelling is asked about first."""
    action = request.POST.get("do", "accept")
    hosts_open_game = player.hosted.filter(pk=game_id, status=Game.Status.OPEN)
    if action in ("cancel", "decline") and not is_sure(request) and hosts_open_game.exists():
        consequences = [
            _("Those who have taken a seat are told that the game is off. It cannot be opened again."),
            _("Those who have not answered get no mail. You can invite them to a new game, with other settings."),
        ]
        return ask_first(request, _("Cancel the game?"), consequences, _("Yes, cancel the game"), back=room)
    with flash_declined(request):
        if message := _apply_action(request, action, game_id, player):
            messages.success(request, message)
    return redirect(room)


def _apply_action(request: SiteRequest, action: str, game_id: str, player: Player) -> str:
    """Return the action's success message, or "". Raises Declined."""
    form, client = request.POST, client_address(request)
    seat = player.seats.filter(game=game_id).first()
    match action:
        case "accept" if seat:
            return joining.accept(seat, name=form.get("name", ""), client=client)
        case "decline" if seat:
            receipt = joining.decline(seat)
            return receipt if player == request.player else ""  # the link's own page says the same
        case "accept" | "decline":
            raise Declined(_("You have no seat in this game any more."))
        case "block":
            block(player)
        case "unblock":
            return unblock(player)
        case "release":
            confirm_address(player)
            return _("Your other invitations are on their way.")
        case "start":
            host_actions.start_now(game_id, player)
        case "cancel":
            host_actions.cancel(game_id, player)
        case "invite":
            typed = form.get("address", "")[:MAX_ADDRESS_LIST_LENGTH]
            found = parse_addresses(typed)
            return host_actions.invite(game_id, player, found[0] if len(found) == 1 else typed, client=client)
        case "invite-rival":
            return host_actions.invite_rival(game_id, player, form.get("rival", ""), client=client)
        case "withdraw":
            return host_actions.withdraw(game_id, player, form.get("guest", ""))
        case _:
            raise Declined(_("That form was not understood, so nothing has changed."))
    return ""
