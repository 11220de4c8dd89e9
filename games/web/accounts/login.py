"""Signing in and out, and choosing a language."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import mailed_links, preferences, sign_in_links
from games.core.declined import Declined
from games.core.player_identity import clean_address
from games.models import MailedLink
from games.models.accounts import MAX_NEXT
from games.text import _
from games.web.auth import STAY_SIGNED_IN, SiteRequest, client_address, sign_in, sign_out
from games.web.errors import error_page
from games.web.flash import flash_declined

from .forms import SignInForm


@require_http_methods(["GET", "HEAD", "POST"])
def ask_for_link(request: SiteRequest) -> HttpResponse:
    form, status, onward = SignInForm(request.POST if request.method == "POST" else None), 200, next_path(request)
    if form.is_valid():
        try:
            address = clean_address(form.cleaned_data["email"])
            sign_in_links.request_sign_in_link(address, client=client_address(request), next_path=onward)
        except Declined as declined:
            form.add_error("email", declined.message)
            status = 429 if declined.code == "rate_limited" else 200
        else:
            return redirect(f"{reverse('sign-in')}?sent")
    lifetime = int(mailed_links.LIFETIME.total_seconds())
    page = {"form": form, "next": onward, "sent": "sent" in request.GET, "lifetime": lifetime}
    return render(request, "accounts/sign_in.html", page, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: SiteRequest, token: str) -> HttpResponse:
    link = mailed_links.find_by_token(token, MailedLink.Purpose.SIGN_IN)
    if link is None:
        return spent_link(request)
    if link.player.confirmed or settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(link.player.language)
    if request.method != "POST":
        return render(request, "accounts/arrive.html", {"address": link.address})
    try:
        first_visit = sign_in_links.redeem_sign_in_link(link)
    except Declined as declined:
        return error_page(request, 410, _("This link no longer works"), declined.message)
    sign_in(request, link.player)
    onward = link.next or reverse("my-games")
    return redirect(f"{reverse('welcome')}?{urlencode({'next': onward})}" if first_visit else onward)


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=410)


@require_POST
def leave(request: SiteRequest) -> HttpResponse:
    sign_out(request)
    return redirect("front")


@require_POST
def choose_language(request: SiteRequest) -> HttpResponse:
    code, response = request.POST.get("language", ""), redirect(next_path(request) or "/")
    if code in dict(settings.LANGUAGES):
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, STAY_SIGNED_IN, httponly=True, samesite="Lax")
        if request.player:
            with flash_declined(request):
                preferences.save_preferences(request.player, language=code)
    return response


def next_path(request: HttpRequest) -> str:
    """Where to go on to, if that is a page of this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    on_site = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if on_site and len(path) <= MAX_NEXT else ""
