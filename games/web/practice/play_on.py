"""Starts a game against bots from the position on an analysis board."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.lobby.bot_games import play_on
from games.web.auth import SiteRequest, client_address
from games.web.flash import flash_declined
from games.web.game.access import Access
from games.web.lobby.waiting_room import redirect_to_seat

from .addresses import analysis_path, read_variation, variation_path
from .finished_games import require_finished_game


@require_http_methods(["GET", "HEAD", "POST"])
@require_finished_game
def play_on_view(request: SiteRequest, access: Access, position: int) -> HttpResponse:
    """The new seat goes to the player of the link or of the session, or else to a new guest."""
    back = analysis_path(access, position)
    if request.method != "POST":
        return redirect(f"{back}#play-on")
    with flash_declined(request):
        variation = read_variation(access, position, request.POST)
        back, game = variation_path(access, variation), access.loaded.game
        number = next((each for each in range(game.size) if str(each) == request.POST.get("seat")), -1)
        level = request.POST.get("level", "")
        seat = play_on(access.player, game, variation.history, number, level, client=client_address(request))
        return redirect("game", seat.game_id) if request.player == seat.player else redirect_to_seat(seat)
    return redirect(back)
