"""Stopping mail with one click (RFC 8058), and the way back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games import tokens
from games.accounts.changing import resume_mail
from games.mail.bounces import stop
from games.models import Player
from games.web.tables.views import dead_link
from games.web.telling import or_why_not


@csrf_exempt  # a mail provider posts with no cookie, and may follow no redirect
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player = tokens.player_of(token, tokens.Purpose.UNSUBSCRIBE)
    if player is None:
        return dead_link(request)
    translation.activate(player.language)
    if request.POST.get("do") == "resume":
        with or_why_not(request):
            resume_mail(player)
    elif request.method == "POST":
        stop(player, Player.Mail.UNSUBSCRIBED)
        player.mail = Player.Mail.UNSUBSCRIBED
    return render(request, "accounts/unsubscribe.html", {"stopped": not player.reachable, "done": bool(request.POST)})
