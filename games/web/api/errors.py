"""Turns exceptions into the API's JSON error responses, which all have the same fields."""

import logging
from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.core.declined import Declined

from .schemas import Error

log = logging.getLogger(__name__)

_FORBIDDEN_CODES = ("not_member", "not_organiser", "removed")
_CONFLICT_CODES = (
    *("late", "not_your_turn", "game_over", "not_playing", "begun", "cancelled", "full"),
    *("over", "closed", "lapsed", "not_begun", "busy", "away", "cannot_challenge", "no_result", "too_late"),
)
_STATUS_BY_CODE = {"rate_limited": 429, **dict.fromkeys(_FORBIDDEN_CODES, 403), **dict.fromkeys(_CONFLICT_CODES, 409)}


def or_error(schema: type[Schema], status: int = 200) -> dict[Any, type[Schema]]:
    """Return the responses that an endpoint for clubs or tournaments declares."""
    return {status: schema, frozenset({400, 401, 403, 404, 409, 422, 429}): Error}


def error_response(status: int, code: str, message: str, offers: Sequence[str] = ()) -> HttpResponse:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    body = {"error": {"code": code, "message": message, "offers": list(offers)}}
    return JsonResponse(body, status=status, headers=headers)


def exception_response(request: HttpRequest, exc: Exception | type[Exception]) -> HttpResponse:
    """Return the error response for an exception. An unexpected one is logged and answered with a 500."""
    match exc:
        case Declined():
            return error_response(_STATUS_BY_CODE.get(exc.code, 422), exc.code, exc.message, exc.offers)
        case AuthenticationError():
            return error_response(401, "unauthorized", "Send a key of yours as the header Authorization: Bearer KEY.")
        case ValidationError():
            details = (f"{_field_name(each['loc'])}: {each['msg']}" for each in exc.errors[:5])
            return error_response(422, "invalid", "; ".join(details))
        case HttpError():
            return error_response(exc.status_code, "malformed", "The body is not JSON, or is nested too deeply.")
        case Http404():
            return error_response(
                404, "not_found", "There is no such path, club or tournament, or no such game of yours."
            )
    log.error("the API failed", exc_info=exc if isinstance(exc, Exception) else None)
    return error_response(500, "crashed", "Something went wrong on our side. It is safe to repeat a move.")


def _field_name(path: Sequence[str | int]) -> str:
    """Return the last name in an error's path. Pydantic also lists a union's member there, as "literal[…]"."""
    return next((str(part) for part in reversed(path) if "[" not in str(part)), "")
