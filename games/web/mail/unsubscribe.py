"""The unsubscribe page, which stops a player's mail with one click (RFC 8058) or switches it on again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.accounts.recovery import resume_mail
from games.core import tokens
from games.mail.inbound.bounces import stop_mail
from games.models import Player
from games.web.errors import invalid_link
from games.web.flash import flash_declined


@csrf_exempt  # a mail provider posts with no cookie, and may follow no redirect
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player = tokens.verify_player(token, tokens.Purpose.UNSUBSCRIBE)
    if player is None:
        return invalid_link(request)
    translation.activate(player.language)
    if request.POST.get("do") == "resume":
        with flash_declined(request):
            resume_mail(player)
    elif request.method == "POST":
        stop_mail(player, Player.Mail.UNSUBSCRIBED)
        player.mail = Player.Mail.UNSUBSCRIBED
    return render(request, "accounts/unsubscribe.html", {"stopped": not player.reachable, "done": bool(request.POST)})
