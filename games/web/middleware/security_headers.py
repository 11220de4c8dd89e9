"""Headers that every answer carries: nothing from another host, and nothing private cached or indexed."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_UNLESS_SET = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex, nofollow",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


def add_security_headers(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. A view opts out of a header by setting its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        for name, value in _UNLESS_SET.items():
            response.headers.setdefault(name, value)
        return response

    return middleware


def indexable(response: HttpResponse) -> HttpResponse:
    """Let search engines list this page."""
    response["X-Robots-Tag"] = "all"
    return response
