"""Leads a player from one waiting turn to the next. A link opens one seat, so that takes a sign-in."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.accounts.game_lists import waiting_games
from games.accounts.sign_in_links import request_sign_in_link
from games.models import Player
from games.text import _
from games.web.auth import PlayerRequest, SiteRequest, client_address, require_sign_in
from games.web.errors import invalid_link
from games.web.flash import flash_declined

from .access import Access, access_by_link


@dataclass(frozen=True)
class WaitingGames:
    """The other games in which it is the visitor's turn."""

    count: int
    next_path: str  # of the most urgent; "" unless the visitor is signed in as the seat's player


def other_waiting_games(access: Access, signed_in: Player | None) -> WaitingGames | None:
    if access.seat is None or access.seat.player is None:
        return None
    count = waiting_games(access.seat.player, other_than=access.loaded.game.pk).count()
    path = f"{reverse('next-game')}?after={access.loaded.game.pk}" if signed_in == access.seat.player else ""
    return WaitingGames(count, path) if count else None


@require_safe
@require_sign_in
def next_game(request: PlayerRequest) -> HttpResponse:
    """Redirect to the waiting game with the earliest deadline, other than `?after=`, or else to "My games"."""
    after = request.GET.get("after", "")
    game_id = waiting_games(request.player, other_than=after if after.isalnum() else "").first()
    if game_id is None:
        return redirect("my-games")
    return redirect(reverse("game", args=[game_id]) + ("?played=1" if "played" in request.GET else ""))


@csrf_exempt  # as for a move, the link's token is the credential
@require_POST
def mail_sign_in_link(request: SiteRequest, token: str) -> HttpResponse:
    """Mail a sign-in link to the seat's player. Whoever holds only the seat's link learns not even the address."""
    access = access_by_link(token)
    if access is None or access.player is None or access.player.email is None:
        return invalid_link(request)
    translation.activate(access.player.language)
    rematch_id = access.loaded.game.rematch_id if request.POST.get("to") == "rematch" else None
    destination = reverse("game", args=[rematch_id]) if rematch_id else reverse("next-game")
    with flash_declined(request):
        request_sign_in_link(access.player.email, client=client_address(request), next_path=destination)
        messages.success(request, _("A link to sign in is on its way to your mailbox."))
    return redirect(access.base_path)
