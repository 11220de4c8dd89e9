"""Middleware that serves /healthz and /metrics.

It must come first: monitors connect by IP address and without TLS, so a host check or redirect would break them.
"""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from games.core.transactions import DATABASE_OUTAGE

from .probes import OK, PROBES, run_probes

log = logging.getLogger(__name__)

GetResponse = Callable[[HttpRequest], HttpResponse]


def serve_health_and_metrics(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        endpoint, _, part = request.path_info.strip("/").partition("/")
        if endpoint == "healthz":
            return _health_response(part)
        if endpoint == "metrics" and not part and settings.METRICS_TOKEN:
            return _metrics_response(request)
        return get_response(request)

    return middleware


def _health_response(part: str) -> HttpResponse:
    """Report the named probe, or all of them if `part` is empty. The status is 503 unless all are ok."""
    if part and part not in PROBES:
        return _text_response(f"The parts are: {', '.join(PROBES)}\n", 404)
    statuses = run_probes([part] if part else PROBES)
    lines = "".join(f"{name}: {status}\n" for name, status in statuses.items())
    return _text_response(lines, 200 if set(statuses.values()) == {OK} else 503)


def _metrics_response(request: HttpRequest) -> HttpResponse:
    from .metrics import render_metrics  # imported late, since most sites never need prometheus_client

    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token.strip(), settings.METRICS_TOKEN):
        unauthorized = _text_response("Send the header Authorization: Bearer TOKEN\n", 401)
        unauthorized["WWW-Authenticate"] = "Bearer"
        return unauthorized
    try:
        return _text_response(render_metrics(), 200, "text/plain; version=0.0.4")
    except DATABASE_OUTAGE:
        log.warning("the metrics could not be read", exc_info=True, extra={"repeats": True})
        return _text_response("database: failing\n", 503)


def _text_response(body: str | bytes, status: int, content_type: str = "text/plain") -> HttpResponse:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex"}
    return HttpResponse(body, f"{content_type}; charset=utf-8", status, headers=headers)
