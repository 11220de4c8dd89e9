"""Views for a game's table page, reached by its public URL or by a seat's signed link, and for its JSON record."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.core import tokens
from games.core.transactions import DATABASE_OUTAGE
from games.play import seen_turns
from games.records.export import public_record
from games.web.auth import SiteRequest
from games.web.errors import invalid_link
from games.web.lobby.waiting_room import answer_poll, render_waiting_room

from .access import Access, access_by_account, access_by_link, require_seat_link
from .posting import handle_post
from .table_page import parse_query, render_table


@require_http_methods(["GET", "HEAD", "POST"])
def table_by_account(request: SiteRequest, game_id: str, position: int | None = None) -> HttpResponse:
    """Serve the table to a signed-in player or a spectator, or the waiting room if the game has not started."""
    access = access_by_account(game_id, request.player)
    if access.loaded.game.started_at is None:
        return answer_poll(access.loaded) if "pulse" in request.GET else render_waiting_room(request, access.loaded)
    return _serve_table(request, access, position)


# No CSRF token is needed: the link's token is the only credential, and no other site can know it. A move must work
# without a cookie or a Referer, which the browser inside a mail app may not send.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@require_seat_link
def table_by_link(request: SiteRequest, access: Access, position: int | None = None) -> HttpResponse:
    """Serve the table to whoever holds a seat's signed link, as that seat."""
    if request.method == "POST" and _is_cross_origin(request):
        raise PermissionDenied
    if access.loaded.game.started_at is None:
        return redirect("game", access.loaded.game.pk)
    return _serve_table(request, access, position)


@csrf_exempt
def redirect_mangled_link(request: HttpRequest, mangled: str) -> HttpResponse:
    """Redirect a seat's link that a mail program damaged: its last slash lost, or a full stop or bracket added."""
    found = re.match(tokens.PATTERN, mangled.lower())
    access = access_by_link(found[0]) if found else None
    if access is None:
        return invalid_link(request)
    return redirect(f"{access.base_path}?{request.GET.urlencode()}".removesuffix("?"))


@require_safe
def download_record(request: HttpRequest, game_id: str) -> HttpResponse:
    loaded = access_by_account(game_id, None).loaded
    if loaded.game.started_at is None:
        raise Http404
    return JsonResponse(public_record(loaded))


def _serve_table(request: SiteRequest, access: Access, position: int | None) -> HttpResponse:
    """Handle a posted command, a poll for changes (`?pulse`) or a replay jump (`?to=`), or else render the table."""
    latest = access.loaded.game.position
    if request.method == "POST":
        return handle_post(request, access)
    if "pulse" in request.GET:
        return HttpResponse(access.version(), content_type="text/plain")
    if (wanted := parse_query(request).get("to")) is not None:
        return redirect(access.path_at(wanted))
    if position is not None and position > latest:
        raise Http404
    if position in (None, latest) and request.method == "GET" and not _is_prefetch(request):
        access = _mark_seen(access)
    return render_table(request, access, access.loaded.game.position if position is None else position)


def _is_prefetch(request: HttpRequest) -> bool:
    """Return whether a browser, or the page's own script, says that nobody has asked to see the page."""
    return any(request.headers.get(name) for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))


def _mark_seen(access: Access) -> Access:
    """Record that the mover has opened the table, and return their access with the clock as it then stands."""
    game = access.loaded.game
    if access.seat is None or not seen_turns.is_unseen_turn(game, access.seat, game.position):
        return access
    with suppress(*DATABASE_OUTAGE):  # the table still shows while the disk is full
        seen_turns.mark_seen(access.seat, game.position)
    return access.reloaded()


def _is_cross_origin(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin", "null")
    return origin != "null" and origin.partition("://")[2] not in (
        request.get_host(),
        urlsplit(settings.SITE_URL).netloc,
    )
