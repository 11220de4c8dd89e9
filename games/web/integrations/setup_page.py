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
from games.web.confirmation import ask_first, is_sure
from games.web.flash import flash_declined

from .forms import WebhookForm


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def setup_page(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return _render_page(request)
    if not is_sure(request) and (question := _question(request)):
        return question
    with flash_declined(request):
        match request.POST.get("do"):
            case "make key":  # it is shown without a redirect, so that no cookie or session stores it
                name, newest = request.POST.get("name", ""), _id_in(request, "newest")
                return _render_page(request, new_key=api_keys.create_key(request.player, name, newest_seen=newest))
            case "set webhook":
                return _save_webhook(request)
        messages.success(request, _apply_action(request))
    return redirect("connections")


def _render_page(request: PlayerRequest, *, form: WebhookForm | None = None, new_key: str = "") -> HttpResponse:
    player = request.player
    webhook = Webhook.objects.filter(player=player).first()
    context = {
        "calendar_url": links.calendar(player),
        "form": form or WebhookForm(initial={"url": webhook.url, "shape": webhook.shape} if webhook else {}),
        "webhook": webhook,
        "webhook_error": explain(Failure(webhook.trouble), webhook.status) if webhook and webhook.trouble else "",
        "testing": configuration.is_being_tested(player),
        "keys": list(player.api_keys.order_by("pk")),
        "new_key": new_key,
    }
    return render(request, "accounts/integrations.html", context)


def _save_webhook(request: PlayerRequest) -> HttpResponse:
    form = WebhookForm(request.POST)
    if form.is_valid():
        try:
            receipt = configuration.set_webhook(request.player, form.cleaned_data["url"], form.cleaned_data["shape"])
        except Declined as declined:
            form.add_error("url", declined.message)
        else:
            messages.success(request, receipt)
            return redirect("connections")
    return _render_page(request, form=form)


def _question(request: PlayerRequest) -> HttpResponse | None:
    """Return the page that asks first, if the form's action would end something for good."""
    player = request.player
    match request.POST.get("do"):
        case "renew secret" if player.has_webhook:
            consequence = _("Your server cannot check a message’s signature until you give it the new secret.")
            return ask_first(request, _("Renew the webhook’s secret?"), [consequence], _("Renew the secret"))
        case "remove webhook" if player.has_webhook:
            consequence = _("It gets no more messages, and its address and secret are deleted.")
            return ask_first(request, _("Remove your webhook?"), [consequence], _("Remove it"))
        case "revoke key" if key := player.api_keys.filter(pk=_id_in(request, "key") or 0).first():
            consequence = _("Every program that uses the key “{name}” stops working.", name=key.name)
            return ask_first(request, _("Revoke this key?"), [consequence], _("Revoke"))
    return None


def _apply_action(request: PlayerRequest) -> str:
    """Carry out the action in the form's `do` field and return its success message. Raises Declined."""
    player = request.player
    match request.POST.get("do"):
        case "test webhook":
            configuration.send_test(player)
            return _("A test is on its way.")
        case "renew secret":
            configuration.renew_secret(player)
            return _("Your webhook has a new secret. Copy it to your server.")
        case "remove webhook":
            configuration.remove_webhook(player)
            return _("Your webhook is removed.")
        case "revoke key" if key_id := _id_in(request, "key"):
            api_keys.revoke_key(player, key_id)
            return _("The key is revoked.")
    raise Declined(_("That form was not understood, so nothing has changed."))


def _id_in(request: PlayerRequest, field: str) -> int | None:
    text = request.POST.get(field, "")
    return int(text[:18]) if text.isdecimal() else None
