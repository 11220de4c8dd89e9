"""My games, a player's page, and the leaderboard."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts import listing
from games.models import Player
from games.ratings.leaderboard import listed_ratings, ranked
from games.web.charts import rating_chart
from games.web.paging import page_number
from games.web.visitors import PlayerVisit, Visit, signed_in

_LATEST = 5
_RANKS_A_PAGE = 50


@require_safe
@signed_in
def my_games(request: PlayerVisit) -> HttpResponse:
    page = {
        "under_way": listing.under_way(request.player, page_number(request)),
        "finished": listing.finished(request.player, size=_LATEST),
        "Standing": listing.Standing,
    }
    return render(request, "accounts/my_games.html", page)


@require_safe
def player_page(request: Visit, handle: str) -> HttpResponse:
    player = get_object_or_404(Player, handle=handle, email__isnull=False)
    page = {
        "player": player,
        "totals": listing.totals(player),
        "finished": listing.finished(player, page_number(request)),
        "chart": rating_chart(player),
    }
    return render(request, "accounts/player.html", page)


@require_safe
def leaderboard(request: Visit) -> HttpResponse:
    number = page_number(request)
    start = (number - 1) * _RANKS_A_PAGE
    ratings = list(listed_ratings()[start : start + _RANKS_A_PAGE + 1])
    page = {"rows": ranked(ratings[:_RANKS_A_PAGE], start + 1), "number": number, "more": len(ratings) > _RANKS_A_PAGE}
    return render(request, "accounts/leaderboard.html", page)
