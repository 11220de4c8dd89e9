"""The page where a player turns web push on, sees and removes their devices, and chooses "push first"."""

import json

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.accounts.preferences import save_preferences
from games.channels.http.errors import Failure, explain
from games.channels.push import crypto, devices
from games.channels.push.device_names import device_name
from games.channels.push.subscription import read_subscription
from games.core.declined import Declined
from games.models import PushDevice
from games.text import _
from games.web.auth import PlayerRequest, require_sign_in
from games.web.flash import flash_declined

from .device_cookie import read_cookie, set_cookie


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def notifications_page(request: PlayerRequest) -> HttpResponse:
    player = request.player
    if request.method == "POST":
        response = redirect("notifications")
        with flash_declined(request):
            messages.success(request, _apply_action(request, response))
        return response
    own, this_device = list(player.push_devices.order_by("pk")), devices.find_device(read_cookie(request))
    context = {
        "player": player,
        "devices": own,
        "this_device": this_device if this_device in own else None,
        "being_tested": devices.being_tested(player),
        "server_key": crypto.server_key(),
        "device_name": device_name,
        "trouble_of": _trouble_of,
    }
    return render(request, "app/notifications.html", context)


def _apply_action(request: PlayerRequest, response: HttpResponse) -> str:
    """Carry out the action in the form's `do` field and return its success message. Raises Declined."""
    player, form = request.player, request.POST
    device_id = int(form.get("device", "")[:18]) if form.get("device", "").isdecimal() else None
    match form.get("do"):
        case "add":
            subscription = read_subscription(_parse_json(form.get("subscription", "")))
            user_agent = request.headers.get("User-Agent", "")
            set_cookie(response, devices.add_device(player, subscription, read_cookie(request), user_agent))
            return _("Notifications are on for this device.")
        case "test" if device_id:
            devices.send_test(player, device_id)
            return _("A test is on its way.")
        case "remove" if device_id:
            devices.remove_devices(player.push_devices.filter(pk=device_id))
            return _("That device gets no notifications any more.")
        case "save":
            save_preferences(player, push_first="push_first" in form)
            return _("Your settings are saved.")
    raise Declined(_("That form was not understood, so nothing has changed."))


def _parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _trouble_of(device: PushDevice) -> str:
    return explain(Failure(device.trouble), device.status) if device.trouble else ""
