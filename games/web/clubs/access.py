"""Works out who a visitor is in a club, from their session or from a member's signed link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.utils import translation

from games.core import tokens
from games.core.tokens import Purpose
from games.models import Member
from games.web.auth import SiteRequest
from games.web.errors import invalid_link


def require_member_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view to get the `Member` of its URL's `token`, in any state, and to answer in their language.

    The site's default headers keep the page out of caches and search, and its address from other sites.
    """

    @wraps(view)
    def wrapper(request: SiteRequest, token: str, **arguments: Any) -> HttpResponse:
        member = tokens.verify_member(token, Purpose.MEMBER_LINK)
        if member is None or member.player is None:
            return invalid_link(request)
        translation.activate(member.player.language)
        return view(request, member, **arguments)

    return wrapper


def member_token(member: Member) -> str:
    """Return the token of the member's own link, for the URLs of a page that was opened with it."""
    return tokens.for_member(member, Purpose.MEMBER_LINK)


def is_own_link(request: SiteRequest, member: Member) -> bool:
    """Return whether the link's owner is signed in, and so can be sent on to a URL that holds no secret."""
    return request.player is not None and request.player.pk == member.player_id
