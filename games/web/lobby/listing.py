"""The lobby: public games with a free seat, and public games to watch."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core.loaded_game import LoadedGame
from games.lobby import open_game, public_games
from games.lobby.game_summary import summary_phrases
from games.models import Game
from games.web.auth import SiteRequest

GAMES_A_PAGE = 20


@require_safe
def lobby(request: SiteRequest) -> HttpResponse:
    lists = {
        "waiting": _page(request, public_games.games_with_a_free_seat(), "open"),
        "begun": _page(request, public_games.games_to_watch(), "page"),
    }
    return render(request, "lobby/lobby.html", lists)


def _page(request: SiteRequest, games: QuerySet[Game], parameter: str) -> dict[str, Any]:
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get(parameter, "")[:9])
    rows = [_row(request, LoadedGame(game, list(game.seats.all()))) for game in page]
    return {"rows": rows, "page": page, "parameter": parameter}


def _row(request: SiteRequest, loaded: LoadedGame) -> dict[str, Any]:
    return {
        "game": loaded.game,
        "names": [name for seat, name in zip(loaded.seats, loaded.names, strict=True) if seat.accepted],
        "terms": summary_phrases(loaded.game),
        "free": open_game.free_seats(loaded),
        "mine": bool(request.player)
        and any(seat.player == request.player for seat in open_game.accepted_seats(loaded)),
    }
