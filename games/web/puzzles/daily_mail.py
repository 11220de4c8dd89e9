"""The pages on which one asks for the daily puzzle, confirms that by a mailed link, and stops it with one click."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.accounts import mailed_links
from games.accounts.preferences import save_preferences
from games.core import tokens
from games.core.declined import Declined
from games.core.player_identity import clean_address
from games.core.transactions import atomic_write
from games.models import MailedLink, Player
from games.puzzles import invitations, streaks, subscriptions, wording
from games.text import _
from games.web.accounts.forms import SignInForm, WelcomeForm
from games.web.auth import SiteRequest, client_address
from games.web.errors import error_page, invalid_link
from games.web.flash import flash_declined


class TimeZoneForm(WelcomeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        del self.fields["name"]


@require_http_methods(["GET", "HEAD", "POST"])
def daily_mail_page(request: SiteRequest) -> HttpResponse:
    player = request.player
    return _own_switch(request, player) if player and player.email else _ask_by_address(request)


def _own_switch(request: SiteRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        with flash_declined(request):
            if request.POST.get("do") == "start":
                messages.success(request, wording.switched_on(player, subscriptions.subscribe(player)))
            elif request.POST.get("do") == "stop":
                subscriptions.unsubscribe(player)
        return redirect("daily-puzzle")
    context = {
        "player": player,
        "schedule": wording.schedule(player) if subscriptions.is_subscribed(player) else "",
        "streak": wording.streak(streaks.streak_of(player, timezone.now())),
    }
    return render(request, "puzzles/daily_mail.html", context)


def _ask_by_address(request: SiteRequest) -> HttpResponse:
    form, status = SignInForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            invitations.request_on_page(clean_address(form.cleaned_data["email"]), client_address(request))
        except Declined as declined:
            form.add_error("email", declined.message)
            status = 429 if declined.code == "rate_limited" else 200
        else:
            return redirect(f"{reverse('daily-puzzle')}?sent")
    context = {"player": None, "form": form, "sent": "sent" in request.GET, "address": settings.SERVICE_ADDRESS}
    return render(request, "puzzles/daily_mail.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: SiteRequest, token: str) -> HttpResponse:
    """Serve the mailed link. Only a POST acts, so a mail scanner subscribes nobody. It does not sign in."""
    link = mailed_links.find_by_token(token, MailedLink.Purpose.PUZZLES)
    if link is None:
        advice = _("It has been used, or has expired. You can ask for another under “Puzzles”.")
        return error_page(request, 410, _("This link no longer works"), advice)
    player = link.player
    translation.activate(player.language)
    form = TimeZoneForm(request.POST if request.method == "POST" else None, initial={"time_zone": player.time_zone})
    context = {"form": form, "address": link.address, "done": ""}
    if form.is_valid():
        try:
            with atomic_write():
                save_preferences(player, time_zone=form.cleaned_data["time_zone"])
                context["done"] = wording.switched_on(player, invitations.accept(link))
        except Declined as declined:
            return error_page(request, 410, _("This link no longer works"), declined.message)
    context["guesses_zone"] = not player.confirmed
    return render(request, "puzzles/confirm.html", context)


@csrf_exempt  # a mail provider posts with no cookie, and may follow no redirect
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: SiteRequest, token: str) -> HttpResponse:
    """Stop the daily puzzle with one click (RFC 8058)."""
    player = tokens.verify_player(token, tokens.Purpose.STOP_PUZZLES)
    if player is None:
        return invalid_link(request)
    translation.activate(player.language)
    if request.method == "POST":
        subscriptions.unsubscribe(player)
    context = {"stopped": not subscriptions.is_subscribed(player)}
    return render(request, "puzzles/stop.html", context)
