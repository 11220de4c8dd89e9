"""The one door to the practice pages, which opens only for a game that has ended."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse

from games.models import Game
from games.text import _
from games.web.auth import SiteRequest
from games.web.errors import error_page
from games.web.game.access import Access, access_by_account, require_seat_link


def require_finished_game(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view to get the `Access` of its URL's `game_id` or `token`."""

    def if_finished(request: SiteRequest, access: Access, **arguments: Any) -> HttpResponse:
        if access.loaded.game.started_at is None:
            raise Http404
        if access.loaded.game.status != Game.Status.FINISHED:
            return error_page(
                request, 404, _("The game is not over"), _("You can practise on a game once it has ended.")
            )
        return view(request, access, **arguments)

    @wraps(view)
    def wrapper(request: SiteRequest, game_id: str = "", **arguments: Any) -> HttpResponse:
        if game_id:
            return if_finished(request, access_by_account(game_id, request.player), **arguments)
        return require_seat_link(if_finished)(request, **arguments)

    return wrapper
