"""My games, a player's page, and the leaderboard."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts import game_lists
from games.models import Player
from games.ratings.leaderboard import listed_ratings, ranked
from games.web.auth import PlayerRequest, SiteRequest, signed_in
from games.web.charts import rating_chart
from games.web.paging import page_number

_LATEST = 5
_RANKS_A_PAGE = 50


@require_safe
@signed_in
def my_games(request: PlayerRequest) -> HttpResponse:
    page = {
        "under_way": game_lists.active_games(request.player, page_number(request)),
        "finished": game_lists.finished_games(request.player, size=_LATEST),
        "Standing": game_lists.ListGroup,
    }
    return render(request, "accounts/my_games.html", page)


@require_safe
def player_page(request: SiteRequest, handle: str) -> HttpResponse:
    player = get_object_or_404(Player, handle=handle, email__isnull=False)
    page = {
        "player": player,
        "totals": game_lists.totals(player),
        "finished": game_lists.finished_games(player, page_number(request)),
        "chart": rating_chart(player),
    }
    return render(request, "accounts/player.html", page)


@require_safe
def leaderboard(request: SiteRequest) -> HttpResponse:
    number = page_number(request)
    start = (number - 1) * _RANKS_A_PAGE
    ratings = list(listed_ratings()[start : start + _RANKS_A_PAGE + 1])
    page = {"rows": ranked(ratings[:_RANKS_A_PAGE], start + 1), "number": number, "more": len(ratings) > _RANKS_A_PAGE}
    return render(request, "accounts/leaderboard.html", page)
