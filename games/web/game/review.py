"""The review page of a finished game: a bot's estimate of each player's chances, and the costliest moves."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.accounts.mail_limits import client_network
from games.core.loaded_game import LoadedGame
from games.core.rate_limits import RateLimit
from games.engine.events import event
from games.models import Game, Review
from games.study.reviews import ask_for_review
from games.text import _
from games.text.events import headline
from games.web.auth import SiteRequest, client_address
from games.web.charts import chances_chart, percent
from games.web.errors import error_page

from .access import Access, access_by_account, require_seat_link

REVIEW_RATE_LIMIT = RateLimit("reviews begun", 20, timedelta(hours=1))


@require_http_methods(["GET", "HEAD", "POST"])
def review_page(request: SiteRequest, game_id: str) -> HttpResponse:
    return _serve_review(request, access_by_account(game_id, None))


@require_http_methods(["GET", "HEAD", "POST"])
@require_seat_link
def review_by_link(request: SiteRequest, access: Access) -> HttpResponse:
    """Show the review through a seat's signed link, so that its links lead back to that seat."""
    return _serve_review(request, access)


def _serve_review(request: SiteRequest, access: Access) -> HttpResponse:
    """Show the review, queueing it on the first visit. With `?pulse`, return only its progress in percent."""
    loaded = access.loaded
    if loaded.game.started_at is None:
        raise Http404
    if loaded.game.status != Game.Status.FINISHED:
        return error_page(request, 404, _("The game is not over"), _("A game is reviewed once it has ended."))
    review = Review.objects.filter(game=loaded.game).first()
    if review is None or (review.failed and request.method == "POST"):
        if not REVIEW_RATE_LIMIT.consume(client_network(client_address(request))):
            advice = _("You can have {most} games reviewed an hour. Try again later.", most=REVIEW_RATE_LIMIT.limit)
            return error_page(request, 429, _("Too many reviews"), advice)
        review = ask_for_review(loaded.game)
    if "pulse" in request.GET:
        return HttpResponse(str(100 if review.failed else review.percent), "text/plain")
    context = {"access": access, "names": loaded.names, "review": review, "percent": percent}
    if review.findings:
        context |= _findings_context(loaded, review.findings)
    return render(request, "game/review.html", context)


def _findings_context(loaded: LoadedGame, findings: dict[str, Any]) -> dict[str, Any]:
    """Return the template variables for a finished review: its key turns and its chart."""
    turns = [
        turn
        | {
            "description": headline(event(loaded.history, turn["number"], turn["seat"]), loaded.names),
            "round": loaded.history.states[turn["number"] - 1].round,
        }
        for turn in findings["turns"]
    ]
    return {"turns": turns, "chart": chances_chart(findings["chances"], [turn["number"] for turn in turns])}
