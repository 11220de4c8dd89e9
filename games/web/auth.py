"""Who is asking for a page, from where, and in which language."""

import ipaddress
import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Player
from games.text import language

STAY_SIGNED_IN = 180 * 86400  # seconds: a game lasts weeks, and is mostly played by mail
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


class SiteRequest(HttpRequest):
    """A request once `recognise` has seen it."""

    player: Player | None


class PlayerRequest(SiteRequest):
    """A request that `signed_in` has let through."""

    player: Player


V = TypeVar("V", bound=SiteRequest)
P = ParamSpec("P")


def identify_player(respond: Callable[[SiteRequest], HttpResponse]) -> Callable[[SiteRequest], HttpResponse]:
    """Sets `request.player`, and speaks their language, or else the browser's, until the page is made."""

    def middleware(request: SiteRequest) -> HttpResponse:
        player = request.player = _player_in(request)
        request.LANGUAGE_CODE = player.language if player else translation.get_language_from_request(request)
        translation.activate(request.LANGUAGE_CODE)
        try:
            response = respond(request)
            response.setdefault("Content-Language", language())
            patch_vary_headers(response, ["Accept-Language"])
            return response
        finally:
            translation.deactivate()

    return middleware


def signed_in(view: Callable[Concatenate[V, P], HttpResponse]) -> Callable[Concatenate[V, P], HttpResponse]:
    """Sends anyone else to sign in, and afterwards back here."""

    @wraps(view)
    def guarded(request: V, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.player is not None:
            return view(request, *args, **kwargs)
        # A link cannot repeat a POST, so it leads back to the page that the form names.
        back = request.get_full_path() if request.method in ("GET", "HEAD") else request.POST.get("next")
        return redirect(f"{reverse('sign-in')}?{urlencode({'next': back})}" if back else reverse("sign-in"))

    return guarded


def sign_in(request: SiteRequest, player: Player) -> None:
    """Call it only on a POST that has proved the player's address. A new `Player.key` ends the session."""
    if request.session.get("player", player.pk) != player.pk:
        request.session.flush()
    request.session.cycle_key()
    request.session.set_expiry(STAY_SIGNED_IN)
    request.session.update({"player": player.pk, "proof": _proof(player)})
    rotate_token(request)
    request.player = player


def sign_out(request: SiteRequest) -> None:
    request.session.flush()
    request.player = None


def client_address(request: HttpRequest) -> str:
    """The visitor's IP address. Of X-Forwarded-For, only what our own proxies added is believed."""
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXIES <= len(hops):
        hop = hops[-settings.PROXIES].strip()
        with_port = _WITH_PORT.fullmatch(hop)
        try:
            return str(ipaddress.ip_address((with_port[1] or with_port[2] or "") if with_port else hop))
        except ValueError:
            pass
    return str(request.META.get("REMOTE_ADDR") or "unknown")


def _player_in(request: SiteRequest) -> Player | None:
    if "player" not in request.session:
        return None
    player = Player.objects.filter(pk=request.session["player"]).first()
    if player and not player.erased and constant_time_compare(request.session.get("proof", ""), _proof(player)):
        return player
    request.session.flush()
    return None


def _proof(player: Player) -> str:
    # The session is signed with the site's key, so this need only name the player's key without giving it away.
    return salted_hmac("session", player.key, secret=player.handle, algorithm="sha256").hexdigest()
