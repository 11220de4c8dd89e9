"""The first middleware. Monitors ask by IP address and without TLS, so no host check or redirect may come before."""

from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from .probes import OK, PROBES, verdicts

Respond = Callable[[HttpRequest], HttpResponse]


def serve_health_and_metrics(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        page, _, part = request.path_info.strip("/").partition("/")
        if page == "healthz":
            return _health(part)
        if page == "metrics" and not part and settings.METRICS_TOKEN:
            return _metrics(request)
        return respond(request)

    return middleware


def _health(part: str) -> HttpResponse:
    if part and part not in PROBES:
        return _plain(f"The parts are: {', '.join(PROBES)}\n", 404)
    found = verdicts([part] if part else PROBES)
    lines = "".join(f"{name}: {verdict}\n" for name, verdict in found.items())
    return _plain(lines, 200 if set(found.values()) == {OK} else 503)


def _metrics(request: HttpRequest) -> HttpResponse:
    from .metrics import exposition  # most sites never load Prometheus's client

    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token.strip(), settings.METRICS_TOKEN):
        refusal = _plain("Send the header Authorization: Bearer TOKEN\n", 401)
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal
    try:
        return _plain(exposition(), 200, "text/plain; version=0.0.4")
    except (OperationalError, InterfaceError):
        return _plain("database: failing\n", 503)


def _plain(body: str | bytes, status: int, kind: str = "text/plain") -> HttpResponse:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex"}
    return HttpResponse(body, f"{kind}; charset=utf-8", status, headers=headers)
