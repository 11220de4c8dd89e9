"""The cookie by which a browser is recognised as a push device, with or without a session."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.channels.push.devices import COOKIE_NAME

_MAX_AGE_SECONDS = 400 * 86400  # the most that browsers allow; each visit renews it


def read_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(COOKIE_NAME, "")


def set_cookie(response: HttpResponse, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE_NAME, value, _MAX_AGE_SECONDS, secure=secure, httponly=True, samesite="Lax")


def delete_cookie(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE_NAME, samesite="Lax")
