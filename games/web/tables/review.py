"""Where a finished game was won."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.accounts.caps import network
from games.engine.events import event
from games.limits import Limit
from games.models import Game, Review
from games.tables import Table
from games.thinking.reviews import ask_for_review
from games.web.charts import chances_chart, percent
from games.web.errors import error_page
from games.web.visitors import Visit, client_address
from games.wording import _
from games.wording.events import headline

from . import sittings

REVIEWS = Limit("reviews begun", 20, timedelta(hours=1))


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: Visit, game_id: str) -> HttpResponse:
    table = sittings.by_account(game_id, None).table
    if table.game.started_at is None:
        raise Http404
    if table.game.status != Game.Status.FINISHED:
        return error_page(request, 404, _("The game is not over"), _("A game is reviewed once it has ended."))
    asked = Review.objects.filter(game=table.game).first()
    if asked is None or (asked.failed and request.method == "POST"):
        if not REVIEWS.allows(network(client_address(request))):
            advice = _("You can have {most} games reviewed an hour. Try again later.", most=REVIEWS.most)
            return error_page(request, 429, _("Too many reviews"), advice)
        asked = ask_for_review(table.game)
    if "pulse" in request.GET:
        return HttpResponse(str(100 if asked.failed else asked.percent), "text/plain")
    page = {"game": table.game, "names": table.names, "review": asked, "percent": percent}
    return render(request, "tables/review.html", page | (_shown(table, asked.findings) if asked.findings else {}))


def _shown(table: Table, findings: dict[str, Any]) -> dict[str, Any]:
    turns = [
        turn
        | {
            "told": headline(event(table.history, turn["number"], turn["seat"]), table.names),
            "round": table.history.states[turn["number"] - 1].round,
        }
        for turn in findings["turns"]
    ]
    return {"turns": turns, "chart": chances_chart(findings["chances"], [turn["number"] for turn in turns])}
