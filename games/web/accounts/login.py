"""Views for signing in by a mailed link, signing out and choosing a language."""

from urllib.parse import unquote, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import email_change, mailed_links, preferences, sign_in_links
from games.core.declined import Declined
from games.core.player_identity import clean_address
from games.models.accounts import MAX_NEXT_PATH_LENGTH
from games.text import _
from games.web.auth import SESSION_SECONDS, SiteRequest, client_address, sign_in, sign_out
from games.web.confirmation import is_sure
from games.web.errors import error_page
from games.web.flash import flash_declined

from .forms import SignInForm


@require_http_methods(["GET", "HEAD", "POST"])
def request_link(request: SiteRequest) -> HttpResponse:
    """Show the sign-in form, and on POST mail a sign-in link to the address given."""
    form, status, destination = SignInForm(request.POST if request.method == "POST" else None), 200, next_path(request)
    if form.is_valid():
        try:
            address = clean_address(form.cleaned_data["email"])
            sign_in_links.request_sign_in_link(address, client=client_address(request), next_path=destination)
        except Declined as declined:
            form.add_error("email", declined.message)
            status = 429 if declined.code == "rate_limited" else 200
        else:
            kept = f"&{urlencode({'next': destination})}" if destination else ""  # for a second try
            return redirect(f"{reverse('sign-in')}?sent{kept}")
    lifetime_seconds = int(mailed_links.LIFETIME.total_seconds())
    context = {"form": form, "next": destination, "sent": "sent" in request.GET, "lifetime_seconds": lifetime_seconds}
    return render(request, "accounts/sign_in.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def confirm_sign_in(request: SiteRequest, token: str) -> HttpResponse:
    """Serve a mailed sign-in link. Only a POST redeems it, so a mail scanner's GET cannot use it up."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    link = sign_in_links.find_link(token, browser)
    if link is None:
        return render(request, "accounts/expired_link.html", status=410)
    if link.player.confirmed or settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(link.player.language)
    blocks_change = email_change.would_block_a_change(link.address)
    if request.method != "POST" or (blocks_change and not is_sure(request)):
        context = {"address": link.address, "blocks_change": blocks_change}
        return render(request, "accounts/confirm_sign_in.html", context)
    try:
        first_visit = sign_in_links.redeem_sign_in_link(link, token, browser)
    except Declined as declined:
        return error_page(request, 410, _("This link no longer works"), declined.message)
    sign_in(request, link.player)
    destination = link.next or reverse("my-games")
    return redirect(f"{reverse('welcome')}?{urlencode({'next': destination})}" if first_visit else destination)


@require_POST
def sign_out_view(request: SiteRequest) -> HttpResponse:
    sign_out(request)
    return redirect("front")


@require_POST
def choose_language(request: SiteRequest) -> HttpResponse:
    """Store the chosen language in a cookie, and in the settings of a signed-in player."""
    code, response = request.POST.get("language", ""), redirect(next_path(request) or "/")
    if code in dict(settings.LANGUAGES):
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, SESSION_SECONDS, httponly=True, samesite="Lax")
        if request.player:
            with flash_declined(request):
                preferences.save_preferences(request.player, language=code)
    return response


def next_path(request: HttpRequest) -> str:
    """Return the `next` parameter if it is a path on this site, or else "". This prevents open redirects."""
    path = request.POST.get("next") or request.GET.get("next", "")
    # Whoever got a mistyped address's link could otherwise have a sign-in mail lead the player to confirm it.
    if "/new-address/" in unquote(path):
        return ""
    on_site = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if on_site and len(path) <= MAX_NEXT_PATH_LENGTH else ""
