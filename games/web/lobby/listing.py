"""The lobby: public games with a free seat, and public games to watch."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.lobby import listing, room
from games.lobby.terms import terms
from games.models import Game
from games.tables import Table
from games.web.visitors import Visit

GAMES_A_PAGE = 20


@require_safe
def lobby(request: Visit) -> HttpResponse:
    lists = {
        "waiting": _page(request, listing.games_with_a_free_seat(), "open"),
        "begun": _page(request, listing.games_to_watch(), "page"),
    }
    return render(request, "lobby/lobby.html", lists)


def _page(request: Visit, games: QuerySet[Game], parameter: str) -> dict[str, Any]:
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get(parameter, "")[:9])
    rows = [_row(request, Table(game, list(game.seats.all()))) for game in page]
    return {"rows": rows, "page": page, "parameter": parameter}


def _row(request: Visit, table: Table) -> dict[str, Any]:
    return {
        "game": table.game,
        "names": [name for seat, name in zip(table.seats, table.names, strict=True) if seat.accepted],
        "terms": terms(table.game),
        "free": room.free_seats(table),
        "mine": bool(request.player) and any(seat.player == request.player for seat in room.present(table)),
    }
