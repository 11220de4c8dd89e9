"""What is settled about a request before anything reads it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

LONGEST_BODY = 64 * 1024  # but for a provider's webhook, which carries a whole mail

Respond = Callable[[HttpRequest], HttpResponse]


def check_request(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:  # or a proxy that does not name the scheme would be redirected for ever
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if request.path_info.startswith("/anymail/") else LONGEST_BODY
        length = str(request.META.get("CONTENT_LENGTH") or "")
        if length.isdecimal() and (len(length) > 12 or int(length) > most):
            message = f"A request has at most {most:,} bytes. Nothing has changed."
            if request.path_info.startswith("/api/"):
                from games.web.api.errors import error  # it loads django-ninja, which need not hold up the start

                return error(413, "too_large", message)
            return HttpResponse(message, "text/plain", 413)
        return respond(request)

    return middleware
