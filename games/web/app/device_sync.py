"""The view to which a service worker reports its subscription, and from which it learns which games wait."""

import json
from contextlib import suppress
from typing import Any

from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.channels.push import crypto, devices
from games.channels.push.subscription import Subscription, read_subscription
from games.core.declined import Declined
from games.core.loaded_game import games_waiting_for
from games.models import PushDevice
from games.web.auth import SiteRequest

from .device_cookie import delete_cookie, read_cookie, set_cookie


# A service worker cannot read the CSRF cookie. No other site can post JSON here, since that needs a CORS preflight.
@csrf_exempt
@require_POST
def sync_device(request: SiteRequest) -> HttpResponse:
    """Renew the subscription of a browser that is a device. This never adds one.

    The answer says whether it is one, and if so which games wait, and with which key to subscribe if it must anew.
    """
    report = _read_report(request)
    if report is None:
        return HttpResponseBadRequest("Send a JSON object.", content_type="text/plain")
    subscription = None
    with suppress(Declined):
        subscription = read_subscription(report.get("subscription"))
    device = _find_device(request, subscription, report.get("permission"))
    if device is None:
        response = JsonResponse({"isDevice": False})
        delete_cookie(response)
        return response
    is_usable = subscription is not None and crypto.is_server_key(subscription.server_key)
    if subscription and is_usable:
        with suppress(Declined):  # the next report tries again
            devices.renew_subscription(device, subscription)
    key = None if is_usable else crypto.server_key()
    response = JsonResponse({"isDevice": True, "waiting": games_waiting_for(device.player), "subscribeWith": key})
    set_cookie(response, read_cookie(request))
    return response


def _read_report(request: SiteRequest) -> dict[str, Any] | None:
    try:
        report = json.loads(request.body) if request.content_type == "application/json" else None
    except (ValueError, RecursionError):
        return None
    return report if isinstance(report, dict) else None


def _find_device(request: SiteRequest, subscription: Subscription | None, permission: object) -> PushDevice | None:
    """Return the browser's device. Remove it instead if it has lost its cookie or permission, or is another's."""
    if permission == "prompt":  # an installed app may begin with a copy of the cookies of a browser that is a device
        return None
    cookie = read_cookie(request)
    device = devices.find_device(cookie)
    if device and permission != "denied" and request.player in (None, device.player):
        return device
    devices.forget_browser(cookie, endpoint=subscription.endpoint if subscription else "")
    return None
