"""Who calls the API, how often they may, and who they are in a club."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import translation
from ninja.security import HttpBearer

from games.accounts import api_keys
from games.clubs.members import membership
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import Member, Player
from games.text import _

REQUEST_LIMIT = RateLimit("API requests", 600, timedelta(minutes=1))


class AuthenticatedRequest(HttpRequest):
    auth: Player


# The class's name is published in openapi.json, as the name of the security scheme.
class PersonalKey(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        player = api_keys.authenticate_key(token.strip())
        if player:
            translation.activate(player.language)
        return player


def count_request(request: AuthenticatedRequest) -> None:
    """Count a request against the player's rate limit. Raises Declined past it."""
    if not REQUEST_LIMIT.consume(request.auth.pk):
        raise Declined(_("You can make {most} requests a minute.", most=REQUEST_LIMIT.limit), code="rate_limited")


def caller_in(request: AuthenticatedRequest, club_id: str) -> Member:
    """Return the caller's row in a club, in whatever state: each act checks that under the lock. Raises Declined."""
    if member := membership(club_id, request.auth):
        return member
    raise Declined(_("You are not a member of this club."), code="not_member")
