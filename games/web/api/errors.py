"""Every error in one shape."""

import logging
from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.core.declined import Declined

log = logging.getLogger(__name__)

_CONFLICTS = ("late", "not_your_turn", "game_over", "not_playing", "begun", "cancelled", "full")
_STATUS = {"rate_limited": 429, **dict.fromkeys(_CONFLICTS, 409)}


def error(status: int, code: str, message: str, offers: Sequence[str] = ()) -> HttpResponse:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    body = {"error": {"code": code, "message": message, "offers": list(offers)}}
    return JsonResponse(body, status=status, headers=headers)


def as_error(request: HttpRequest, problem: Exception | type[Exception]) -> HttpResponse:
    match problem:
        case Declined():
            return error(_STATUS.get(problem.code, 422), problem.code, problem.message, problem.offers)
        case AuthenticationError():
            return error(401, "unauthorized", "Send a key of yours as the header Authorization: Bearer KEY.")
        case ValidationError():
            faults = (f"{'.'.join(map(str, each['loc'][-1:]))}: {each['msg']}" for each in problem.errors[:5])
            return error(422, "invalid", "; ".join(faults))
        case HttpError():
            return error(problem.status_code, "malformed", "The body is not JSON, or is nested too deeply.")
        case Http404():
            return error(404, "not_found", "There is no such path, or no such game of yours.")
    log.error("the API failed", exc_info=problem if isinstance(problem, Exception) else None)
    return error(500, "crashed", "Something went wrong on our side. It is safe to repeat a move.")
