"""Counts the thinking that a request causes against its network, and answers for a view that found the bot busy."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.accounts.mail_limits import client_network
from games.core.thinking_shares import caused_by, network_hash
from games.core.thinking_time import Busy
from games.text import _
from games.web.auth import client_address
from games.web.errors import error_page

_RETRY_AFTER_SECONDS = 5


class ShareThinkingTime:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with caused_by(network_hash(client_network(client_address(request)))):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Busy):
            return None
        response = error_page(request, 429, _("The bot is busy"), exception.message)
        response["Retry-After"] = _RETRY_AFTER_SECONDS
        return response
