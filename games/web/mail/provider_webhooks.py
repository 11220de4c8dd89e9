"""Anymail's webhooks. Anymail would serve one without a secret to anybody; here it does not exist."""

import logging
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt

log = logging.getLogger(__name__)

# The setting under which Anymail checks a provider's own signature, by the start of the webhook's path.
_SIGNED = {
    "mailersend/inbound/": "MAILERSEND_INBOUND_SECRET",
    "mailersend/tracking/": "MAILERSEND_SIGNING_SECRET",
    "mailgun/": "MAILGUN_WEBHOOK_SIGNING_KEY",
    "mandrill/": "MANDRILL_WEBHOOK_KEY",
    "postal/": "POSTAL_WEBHOOK_KEY",
    "resend/inbound/": "RESEND_INBOUND_SECRET",
    "resend/tracking/": "RESEND_SIGNING_SECRET",
    "unisender_go/": "UNISENDER_GO_API_KEY",
}


@csrf_exempt
def webhook(request: HttpRequest, hook: str) -> HttpResponse:
    secrets = ["WEBHOOK_SECRET", *(name for start, name in _SIGNED.items() if hook.startswith(start))]
    if not any(map(settings.ANYMAIL.get, secrets)):
        raise Http404
    import_module("games.mail.inbound.provider_webhooks")  # its receivers; most sites need not load Anymail
    found = resolve(f"/{hook}", "anymail.urls")
    try:
        response: HttpResponse = found.func(request)
    except ImproperlyConfigured as problem:  # Anymail's words name the setting that is missing
        log.warning("a provider's webhook is not set up: %s", problem, extra={"repeats": True})
        raise Http404 from None
    except (ValueError, LookupError, TypeError) as problem:
        log.warning("a provider's webhook was not understood: %s", type(problem).__name__)
        return HttpResponse("That is not what this provider posts.\n", "text/plain", 400)
    except SuspiciousOperation as problem:
        log.warning("refused a provider's webhook: %s", type(problem).__name__)
        return HttpResponse("The secret or the signature is wrong, or the request is too large.\n", "text/plain", 400)
    return response
