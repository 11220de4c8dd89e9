"""The view for "My statistics", which only ever shows the signed-in player their own."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.models import Player
from games.study.statistics.recent_games import MAX_RECENT_GAMES, recent_accuracy, recent_play
from games.study.statistics.results import rival_results, table_results
from games.text import _, digits
from games.web.auth import PlayerRequest, require_sign_in
from games.web.charts import games_chart, percent

LATEST_GAMES = 5  # their accuracy is compared with that of the games before


@require_safe
@require_sign_in
@cache_control(private=True)
def my_statistics(request: PlayerRequest) -> HttpResponse:
    results = table_results(request.player)
    context: dict[str, Any] = {"results": results, "percent": percent, "zone": request.player.zone}
    context["MAX_RECENT_GAMES"] = MAX_RECENT_GAMES
    if results.total.games:
        context |= _details(request.player)
    return render(request, "statistics/statistics.html", context)


def _details(player: Player) -> dict[str, Any]:
    (rivals, rival_count), play, accuracy = rival_results(player), recent_play(player), recent_accuracy(player)
    turns, percents = [figure.value for figure in play.turns_to_goal], [figure.value for figure in accuracy]
    return {
        "rivals": rivals,
        "rival_count": rival_count,
        "play": play,
        "turns_chart": turns and games_chart(turns, digits),
        "city_chart": play.turns_to_city and games_chart([figure.value for figure in play.turns_to_city], digits),
        "games_by_noble_points": sorted(Counter(play.noble_points).items()),
        "accuracy": accuracy,
        "accuracy_chart": percents and games_chart(percents, percent, highest=100),
        "average": _average,
        "LATEST_GAMES": LATEST_GAMES,
    }


def _average(values: Sequence[int]) -> str:
    """Return the mean with one decimal place, or none if that would be 0."""
    whole, tenths = divmod(round(10 * sum(values) / len(values)), 10)
    return _("{whole}.{tenths}", whole=whole, tenths=tenths) if tenths else digits(whole)
