"""The lobby page, which lists public games that have a free seat and public games to watch."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core.loaded_game import LoadedGame
from games.lobby import open_game, public_games
from games.lobby.game_summary import summary_phrases
from games.lobby.seat_list import host_name
from games.models import Game
from games.web.auth import SiteRequest

GAMES_PER_PAGE = 20


@require_safe
def lobby(request: SiteRequest) -> HttpResponse:
    context = {
        "open_games": _paginate(request, public_games.games_with_a_free_seat(), "open"),
        "started_games": _paginate(request, public_games.games_to_watch(), "page"),
    }
    return render(request, "lobby/lobby.html", context)


def _paginate(request: SiteRequest, games: QuerySet[Game], parameter: str) -> dict[str, Any]:
    """Return one page of a list of games. `parameter` names the query parameter that holds its page number."""
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get(parameter, "")[:9])
    rows = [_row(request, LoadedGame(game, list(game.seats.all()))) for game in page]
    return {"rows": rows, "page": page, "parameter": parameter}


def _row(request: SiteRequest, loaded: LoadedGame) -> dict[str, Any]:
    return {
        "game": loaded.game,
        "names": [name for seat, name in zip(loaded.seats, loaded.names, strict=True) if seat.accepted],
        "host": host_name(loaded),
        "is_host": request.player is not None and request.player.pk == loaded.game.host_id,
        "summary": summary_phrases(loaded.game),
        "free_seats": open_game.free_seats(loaded),
        "has_seat": bool(request.player)
        and any(seat.player == request.player for seat in open_game.accepted_seats(loaded)),
    }
