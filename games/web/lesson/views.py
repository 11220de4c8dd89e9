"""The view that offers the lesson and starts it, for a player or for a visitor who has no account."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.bots.lesson.script import STEPS
from games.core.locks import lock_players
from games.core.transactions import atomic_write
from games.lobby import lessons
from games.lobby.bot_games import new_guest
from games.web.auth import SiteRequest, client_address
from games.web.flash import flash_declined
from games.web.game.front_and_rules import ILLUSTRATION_CONTEXT
from games.web.lobby.waiting_room import redirect_to_seat
from games.web.middleware.security_headers import allow_indexing


@require_http_methods(["GET", "HEAD", "POST"])
def learn(request: SiteRequest) -> HttpResponse:
    if request.method == "POST":
        return _start(request)
    context = {
        "steps": STEPS,
        "running": request.player and lessons.running_lesson(request.player),
        "service_address": settings.SERVICE_ADDRESS,
    }
    return allow_indexing(render(request, "lesson/learn.html", ILLUSTRATION_CONTEXT | context))


def _start(request: SiteRequest) -> HttpResponse:
    with flash_declined(request):
        with lock_players(request.player) if request.player else atomic_write():
            if request.player:
                lessons.close_running_lesson(request.player)
            seat = lessons.start_lesson(request.player or new_guest(client_address(request)))
        return redirect("game", seat.game_id) if request.player else redirect_to_seat(seat)
    return redirect("learn")
