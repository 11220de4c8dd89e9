"""Views that create a game, from the new-game form or against a bot with one click."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.core.declined import Declined
from games.lobby.bot_games import play_a_bot
from games.lobby.hosting import host_game
from games.web.auth import PlayerRequest, SiteRequest, client_address, require_sign_in
from games.web.flash import flash_declined

from .forms import NewGameForm
from .waiting_room import redirect_to_seat


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def new_game(request: PlayerRequest) -> HttpResponse:
    form, status = NewGameForm(request.player, request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            loaded = host_game(request.player, client=client_address(request), **form.game_options())
        except Declined as declined:
            form.add_error(None, declined.message)
            status = 429 if declined.code == "rate_limited" else 200
        else:
            return redirect("game", loaded.game.pk)
    context = {"form": form, "service_address": settings.SERVICE_ADDRESS}
    return render(request, "lobby/new_game.html", context, status=status)


def bot_game(request: SiteRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("front")
    with flash_declined(request):
        level, module = request.POST.get("level") or "easy", request.POST.get("module") or None
        seat = play_a_bot(request.player, level, client=client_address(request), module=module)
        return redirect("game", seat.game_id) if request.player else redirect_to_seat(seat)
    return redirect("front")
