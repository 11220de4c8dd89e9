"""Player sessions and authentication: who sent a request, from which IP address, and in which language."""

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

from games.channels.push import devices
from games.models import Player
from games.text import language

from .visitor_language import remember_language, visitor_language

SESSION_SECONDS = 180 * 86400  # long, because a game lasts weeks and is mostly played by mail
_ADDRESS_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


class SiteRequest(HttpRequest):
    """The type of a request after the `identify_player` middleware has set `player`."""

    player: Player | None


class PlayerRequest(SiteRequest):
    """The type of a request inside a `require_sign_in` view, where `player` is never None."""

    player: Player


V = TypeVar("V", bound=SiteRequest)
P = ParamSpec("P")


def identify_player(get_response: Callable[[SiteRequest], HttpResponse]) -> Callable[[SiteRequest], HttpResponse]:
    """Middleware that sets `request.player` and activates their language, or else the browser's."""

    def middleware(request: SiteRequest) -> HttpResponse:
        player = request.player = _session_player(request)
        request.LANGUAGE_CODE = player.language if player else visitor_language(request)
        translation.activate(request.LANGUAGE_CODE)
        try:
            response = get_response(request)
            response.setdefault("Content-Language", language())
            if player is None:
                remember_language(request, response)
            patch_vary_headers(response, ["Accept-Language"])
            return response
        finally:
            translation.deactivate()

    return middleware


def require_sign_in(view: Callable[Concatenate[V, P], HttpResponse]) -> Callable[Concatenate[V, P], HttpResponse]:
    """Decorate a view to redirect anonymous visitors to the sign-in page, which then returns them here."""

    @wraps(view)
    def wrapper(request: V, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.player is not None:
            return view(request, *args, **kwargs)
        # A redirect cannot repeat a POST, so return to the page in the form's `next` field.
        return_path = request.get_full_path() if request.method in ("GET", "HEAD") else request.POST.get("next")
        return redirect(
            f"{reverse('sign-in')}?{urlencode({'next': return_path})}" if return_path else reverse("sign-in")
        )

    return wrapper


def sign_in(request: SiteRequest, player: Player) -> None:
    """Start a session for the player. It lasts until it expires or `Player.key` changes.

    Call this only on a POST that has proved that the visitor owns the player's mail address.
    """
    devices.forget_browser(request.COOKIES.get(devices.COOKIE_NAME, ""), unless_of=player)
    if request.session.get("player", player.pk) != player.pk:
        request.session.flush()
    request.session.cycle_key()
    request.session.set_expiry(SESSION_SECONDS)
    request.session.update({"player": player.pk, "proof": _session_hash(player)})
    rotate_token(request)
    request.player = player


def sign_out(request: SiteRequest) -> None:
    devices.forget_browser(request.COOKIES.get(devices.COOKIE_NAME, ""))
    request.session.flush()
    request.player = None


def client_address(request: HttpRequest) -> str:
    """Return the visitor's IP address, trusting only the X-Forwarded-For entries that our own proxies added."""
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXIES <= len(hops):
        hop = hops[-settings.PROXIES].strip()
        with_port = _ADDRESS_WITH_PORT.fullmatch(hop)
        try:
            return str(ipaddress.ip_address((with_port[1] or with_port[2] or "") if with_port else hop))
        except ValueError:
            pass
    return str(request.META.get("REMOTE_ADDR") or "unknown")


def _session_player(request: SiteRequest) -> Player | None:
    """Return the signed-in player, if any. Clear the session of a player who is erased or whose key has changed."""
    if "player" not in request.session:
        return None
    player = Player.objects.filter(pk=request.session["player"]).first()
    if player and not player.erased and constant_time_compare(request.session.get("proof", ""), _session_hash(player)):
        return player
    request.session.flush()
    return None


def _session_hash(player: Player) -> str:
    """Return a hash that ties a session to `Player.key` without revealing the key.

    The hash needs no site secret, because the session itself is signed with one.
    """
    return salted_hmac("session", player.key, secret=player.handle, algorithm="sha256").hexdigest()
