"""A game's two doors, the account and the signed link, and the one table behind both."""

import re
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.core import tokens
from games.lobby.rematch import seat_in_rematch
from games.records.export import public_record
from games.text import _
from games.web.auth import SiteRequest
from games.web.errors import error_page
from games.web.lobby.waiting import to_the_table, waiting_room

from . import access
from .access import Access
from .actions import submit_form
from .forms import CommandForm
from .page import looked_for, table_page


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: SiteRequest, game_id: str, position: int | None = None) -> HttpResponse:
    sitting = access.by_account(game_id, request.player)
    if sitting.loaded.game.started_at is None:
        return waiting_room(request, sitting.loaded)
    return _serve(request, sitting, position)


# The token is the only credential here, and no other site can know it. So a move needs no cookie and no Referer,
# which the browser inside a mail app may well lack.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, token: str, position: int | None = None) -> HttpResponse:
    sitting = access.by_link(token)
    if sitting is None or sitting.player is None:
        return dead_link(request)
    translation.activate(sitting.player.language)
    if request.method == "POST" and _from_another_site(request):
        raise PermissionDenied
    if sitting.loaded.game.started_at is None:
        return redirect("game", sitting.loaded.game.pk)
    return _serve(request, sitting, position)


@csrf_exempt
def mend_link(request: HttpRequest, mangled: str) -> HttpResponse:
    """A link as mail programs hand it over: without its last slash, or with a full stop or a bracket after it."""
    found = re.match(tokens.PATTERN, mangled.lower())
    sitting = access.by_link(found[0]) if found else None
    if sitting is None:
        return dead_link(request)
    return redirect(f"{sitting.home}?{request.GET.urlencode()}".removesuffix("?"))


def dead_link(request: HttpRequest) -> HttpResponse:
    advice = _("It may be incomplete, or you may have revoked your links. Use your newest game mail, or sign in.")
    return error_page(request, 404, _("This link does not work"), advice)


@require_safe
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    loaded = access.by_account(game_id, None).loaded
    if loaded.game.started_at is None:
        raise Http404
    return JsonResponse(public_record(loaded))


def _serve(request: HttpRequest, sitting: Access, position: int | None) -> HttpResponse:
    latest = sitting.loaded.game.position
    if request.method == "POST":
        return _act(request, sitting)
    if "pulse" in request.GET:
        return HttpResponse(sitting.pulse(), content_type="text/plain")
    if (wanted := looked_for(request).get("to")) is not None:
        return redirect(sitting.at(wanted))
    if position is not None and position > latest:
        raise Http404
    return table_page(request, sitting, latest if position is None else position)


def _act(request: HttpRequest, sitting: Access) -> HttpResponse:
    if sitting.seat is None:
        raise PermissionDenied
    answer = submit_form(sitting.seat, CommandForm(request.POST))
    if answer.refused or answer.asks_to_resign:
        now = sitting.refreshed()
        return table_page(request, now, now.loaded.game.position, answer)
    if answer.rematch and (next_seat := seat_in_rematch(sitting.seat)) and next_seat.player and next_seat.player.guest:
        return to_the_table(next_seat)  # a guest has no mail and no account to find it by
    for sentence in filter(None, answer.sentences):
        messages.success(request, sentence)
    if answer.guide:
        return redirect(f"{sitting.home}guide/")
    if answer.offers:  # a hint, laid out ready to confirm
        return redirect(f"{sitting.home}?{urlencode({'move': answer.offers[0], 'at': sitting.loaded.game.position})}")
    return redirect(sitting.home + ("#chat-title" if request.POST.get("say") else ""))


def _from_another_site(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin", "null")
    return origin != "null" and origin.partition("://")[2] not in (
        request.get_host(),
        urlsplit(settings.SITE_URL).netloc,
    )
