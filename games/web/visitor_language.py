"""Chooses the language for a visitor who is not signed in, so that the pages behind a mail speak the mail's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from games.text import language

_MAIL_LANGUAGE_COOKIE = "mail_language"
_COOKIE_SECONDS = 180 * 86400


def visitor_language(request: HttpRequest) -> str:
    """Return the language of `?lang=`, of the visitor's choice, of the last mailed link, or else of the browser."""
    cookies = (request.COOKIES.get(name) for name in (settings.LANGUAGE_COOKIE_NAME, _MAIL_LANGUAGE_COOKIE))
    codes = (code for code in (request.GET.get("lang"), *cookies) if code and code in dict(settings.LANGUAGES))
    return next(codes, None) or translation.get_language_from_request(request)


def remember_language(request: HttpRequest, response: HttpResponse) -> None:
    """Keep the language of a mailed link, which `?lang=` or the link's player gave, for the pages that follow."""
    code = language()
    if request.GET.get("lang") == code or code != request.LANGUAGE_CODE:
        secure = settings.LANGUAGE_COOKIE_SECURE
        response.set_cookie(_MAIL_LANGUAGE_COOKIE, code, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")


def path_without_language(request: HttpRequest) -> str:
    """Return the request's path and query without `lang`, which would override a choice of language."""
    query = request.GET.copy()
    query.pop("lang", None)
    return f"{request.get_full_path().partition('?')[0]}?{query.urlencode()}".removesuffix("?")
