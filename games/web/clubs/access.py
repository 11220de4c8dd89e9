"""Works out who a visitor is in a club, from their session or from a member's signed link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation

from games.accounts.address_confirmation import adopt_language
from games.clubs.members import membership
from games.core import tokens
from games.core.tokens import Purpose
from games.models import Club, Member
from games.text import _
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in
from games.web.errors import error_page, invalid_link


def require_member_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view to get the `Member` of its URL's `token`, in any state, and to answer in their language.

    The site's default headers keep the page out of caches and search, and its address from other sites.
    """

    @wraps(view)
    def wrapper(request: SiteRequest, token: str, **arguments: Any) -> HttpResponse:
        member = tokens.verify_member(token, Purpose.MEMBER_LINK)
        if member is None or member.player is None:
            return invalid_link(request)
        # A newcomer's language is the organiser's guess, so the one that they choose on the page replaces it.
        if member.player.confirmed or settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            translation.activate(member.player.language)
        elif request.method == "POST" and request.player is None:
            adopt_language(member.player)
        return view(request, member, **arguments)

    return wrapper


def member_token(member: Member) -> str:
    """Return the token of the member's own link, for the URLs of a page that was opened with it."""
    return tokens.for_member(member, Purpose.MEMBER_LINK)


def is_own_link(request: SiteRequest, member: Member) -> bool:
    """Return whether the link's owner is signed in, and so can be sent on to a URL that holds no secret."""
    return request.player is not None and request.player.pk == member.player_id


def require_organiser_of_club(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view to get the signed-in organiser of its URL's `club_id`. A member's link is never enough."""

    @wraps(view)
    def wrapper(request: PlayerRequest, club_id: str) -> HttpResponse:
        member = membership(get_object_or_404(Club, pk=club_id).pk, request.player)
        if member is None or not member.active or not member.organiser:
            advice = _("If you organise this club, sign in with the address that you have in it.")
            return error_page(request, 403, _("Only an organiser can do that."), advice)
        return view(request, member)

    return require_sign_in(wrapper)
