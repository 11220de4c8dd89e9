"""The page where a player finds their calendar feed and manages their webhook and API keys."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.accounts import api_keys
from games.channels.http.errors import Failure, explain
from games.channels.webhooks import configuration
from games.core import links
from games.core.declined import Declined
from games.models import Webhook
from games.text import _
from games.web.auth import PlayerRequest, require_sign_in
from games.web.flash import flash_declined


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def setup_page(request: PlayerRequest) -> HttpResponse:
    player, new_key = request.player, ""
    if request.method == "POST":
        with flash_declined(request):
            if request.POST.get("do") == "make key":
                new_key = api_keys.create_key(player, request.POST.get("name", ""))
            else:
                messages.success(request, _apply_action(request))
        if not new_key:  # a new key is shown without a redirect, so that no cookie or session stores it
            return redirect("connections")
    webhook = Webhook.objects.filter(player=player).first()
    context = {
        "calendar_url": links.calendar(player),
        "webhook": webhook,
        "webhook_error": explain(Failure(webhook.trouble), webhook.status) if webhook and webhook.trouble else "",
        "testing": configuration.is_being_tested(player),
        "keys": player.api_keys.order_by("pk"),
        "new_key": new_key,
    }
    return render(request, "accounts/integrations.html", context)


def _apply_action(request: PlayerRequest) -> str:
    """Carry out the action in the form's `do` field and return its success message. Raises Declined."""
    player, form = request.player, request.POST
    match form.get("do"):
        case "set webhook" if form.get("shape") in Webhook.Shape.values:
            configuration.set_webhook(player, form.get("url", ""), form.get("shape", ""))
            return _("Your webhook is saved.")
        case "test webhook":
            configuration.send_test(player)
            return _("A test is on its way.")
        case "remove webhook":
            configuration.remove_webhook(player)
            return _("Your webhook is removed.")
        case "revoke key" if form.get("key", "").isdecimal():
            api_keys.revoke_key(player, int(form.get("key", "")[:18]))
            return _("The key is revoked.")
    raise Declined(_("That form was not understood, so nothing has changed."))
