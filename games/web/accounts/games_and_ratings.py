"""Views for the “My games” page, a player's public profile and the leaderboard."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts import game_lists
from games.clubs.club_lists import clubs_of
from games.models import Player
from games.ratings.leaderboard import listed_ratings, ranked
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in
from games.web.charts import rating_chart
from games.web.pagination import page_number

_MAX_RECENT_GAMES = 5
_RANKS_PER_PAGE = 50


@require_safe
@require_sign_in
def my_games(request: PlayerRequest) -> HttpResponse:
    waiting = game_lists.waiting_games(request.player)
    context = {
        "active": game_lists.with_histories(game_lists.active_games(request.player, page_number(request))),
        "waiting_count": waiting.count(),
        "most_urgent": waiting.first(),
        "finished": game_lists.finished_games(request.player, size=_MAX_RECENT_GAMES),
        "hosted": game_lists.hosted_games(request.player, page_number(request)),
        "memberships": clubs_of(request.player),
        "ListGroup": game_lists.ListGroup,
    }
    return render(request, "accounts/my_games.html", context)


@require_safe
def player_profile(request: SiteRequest, handle: str) -> HttpResponse:
    player = get_object_or_404(Player, handle=handle, email__isnull=False)
    zone = (request.player or player).zone
    context = {
        "player": player,
        "zone": zone,
        "totals": game_lists.totals(player),
        "finished": game_lists.finished_games(player, page_number(request)),
        "chart": rating_chart(player, zone),
    }
    return render(request, "accounts/player_profile.html", context)


@require_safe
def leaderboard(request: SiteRequest) -> HttpResponse:
    number = page_number(request)
    start = (number - 1) * _RANKS_PER_PAGE
    ratings = list(listed_ratings()[start : start + _RANKS_PER_PAGE + 1])
    context = {
        "rows": ranked(ratings[:_RANKS_PER_PAGE], start + 1),
        "number": number,
        "has_more": len(ratings) > _RANKS_PER_PAGE,
    }
    return render(request, "accounts/leaderboard.html", context)
