"""The HTTP error pages (400, 403, 404, 500). They work without the database."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.text import _


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("It was too large, or meant for another address than this site's. Nothing has changed.")
    return error_page(request, 400, _("That request was not understood"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("To play, open the link in your newest game mail, or sign in.")
    return error_page(request, 403, _("That is not yours to do"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Render the 403 page for a form that failed the CSRF check."""
    advice = _("Nothing has changed. Allow cookies for this site, go back, reload the page and send it again.")
    return error_page(request, 403, _("That form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "If you copied the address from a mail, see that you have all of it. Your own games are under “My games”."
    )
    return error_page(request, 404, _("There is no such page"), advice)


def invalid_link(request: HttpRequest) -> HttpResponse:
    """Render the 404 page for a signed link that is incomplete or revoked."""
    advice = _("It may be incomplete, or you may have revoked your links. Use your newest game mail, or sign in.")
    return error_page(request, 404, _("This link does not work"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("Your games are safe. Try again in a minute: no move is ever played twice.")
    return error_page(request, 500, _("Something went wrong on our side"), advice)


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "error.html", {"heading": title, "advice": advice}, status=status)
