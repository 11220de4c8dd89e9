"""The review page of a finished game: the chances, each seat's accuracy and worst moves, and a mark for every move."""

from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.accounts.mail_limits import client_network
from games.bots.review.findings import Findings
from games.core.rate_limits import RateLimit
from games.models import Game, Review
from games.study.reviews import ask_for_review, review_jobs
from games.text import _
from games.web.auth import SiteRequest, client_address
from games.web.charts import percent
from games.web.errors import error_page

from .access import Access, access_by_account, require_seat_link
from .review_parts import findings_context, first_format_context

REVIEW_RATE_LIMIT = RateLimit("reviews begun", 20, timedelta(hours=1))


@require_http_methods(["GET", "HEAD", "POST"])
def review_page(request: SiteRequest, game_id: str) -> HttpResponse:
    return _serve_review(request, access_by_account(game_id, request.player))


@require_http_methods(["GET", "HEAD", "POST"])
@require_seat_link
def review_by_link(request: SiteRequest, access: Access) -> HttpResponse:
    """Show the review through a seat's signed link, so that its links lead back to that seat."""
    return _serve_review(request, access)


def _serve_review(request: SiteRequest, access: Access) -> HttpResponse:
    """Show the review, queueing it if it is missing or old. With `?pulse`, return only its progress in percent."""
    game = access.loaded.game
    if game.started_at is None:
        raise Http404
    if game.status != Game.Status.FINISHED:
        return error_page(request, 404, _("The game is not over"), _("A game is reviewed once it has ended."))
    job = review_jobs(game).first()  # read first, since it goes when the findings come
    review = Review.objects.filter(game=game).first()
    if "pulse" in request.GET:
        return HttpResponse(str(review.percent if review and job else 100), "text/plain")
    context = {"access": access, "names": access.loaded.names, "percent": percent}
    if findings := review and Findings.from_data(review.findings):
        return render(request, "game/review.html", context | findings_context(access, findings) | {"review": review})
    is_writing = job is not None
    if job is None and (review is None or not review.failed or request.method == "POST"):
        is_writing = REVIEW_RATE_LIMIT.consume(client_network(client_address(request)))
        if not is_writing and not (review and review.findings):
            advice = _("You can have {most} games reviewed an hour. Try again later.", most=REVIEW_RATE_LIMIT.limit)
            return error_page(request, 429, _("Too many reviews"), advice)
    if is_writing and (job is None or (job.bulk and access.seat)):
        review = ask_for_review(game, bulk=access.seat is None)
        if Findings.from_data(review.findings):  # it has just been finished
            return _serve_review(request, access)
    assert review
    if review.findings:
        context |= first_format_context(access.loaded, review.findings)
    return render(request, "game/review_pending.html", context | {"review": review, "is_writing": is_writing})
