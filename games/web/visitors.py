"""Who is asking for a page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.models import Player


class Visit(HttpRequest):
    """A request once `recognise` has seen it."""

    player: Player | None


def recognise(respond: Callable[[Visit], HttpResponse]) -> Callable[[Visit], HttpResponse]:
    def middleware(request: Visit) -> HttpResponse:
        request.player = None
        return respond(request)

    return middleware
