"""The two ways to confirm a new mail address: its mailed link, or that link's code."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods

from games.accounts import consequences, email_change, mailed_links
from games.core.declined import Declined
from games.models import MailedLink, Player
from games.text import _
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in, sign_in
from games.web.flash import flash_declined

from .forms import CodeForm


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def enter_code(request: PlayerRequest) -> HttpResponse:
    """Show the change that waits, and on POST finish it by its code or cancel it."""
    player, link = request.player, email_change.pending_link(request.player)
    if link is None:
        messages.warning(request, _("No change of address is waiting. Yours is {address}.", address=player.email))
        return redirect("settings")
    if request.POST.get("do") == "cancel":
        with flash_declined(request):
            email_change.cancel_email_change(player)
            messages.success(request, _("The change of your address to {address} is cancelled.", address=link.address))
        return redirect("settings")
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            email_change.check_code(link, form.cleaned_data["code"])
        except Declined as declined:
            form.add_error("code", declined.message)
        else:
            return _finish(request, player, link)
    return _render_change(request, link, form)


@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: SiteRequest, token: str) -> HttpResponse:
    """Serve the mailed link. Only a POST by its own player changes the address; any other browser gets the code."""
    link = mailed_links.find_by_token(token, MailedLink.Purpose.NEW_ADDRESS)
    if link is None:
        return render(request, "accounts/expired_address_link.html", status=410)
    if request.player is None or request.player != link.player:
        if request.player is None and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            translation.activate(link.player.language)
        context = {"address": link.address, "code": mailed_links.code_of(link)}
        return render(request, "accounts/address_code.html", context, status=403 if request.method == "POST" else 200)
    return _finish(request, request.player, link) if request.method == "POST" else _render_change(request, link)


def _render_change(request: SiteRequest, link: MailedLink, form: CodeForm | None = None) -> HttpResponse:
    context = {"address": link.address, "consequences": consequences.of_email_change(link.player), "form": form}
    return render(request, "accounts/confirm_email_change.html", context)


def _finish(request: SiteRequest, player: Player, link: MailedLink) -> HttpResponse:
    with flash_declined(request):
        announced = consequences.of_email_change(player)
        followed = email_change.confirm_email_change(player, link)
        sign_in(request, player)
        headline = _("Your address is now {address}.", address=link.address)
        messages.success(request, "\n\n".join([headline, *followed, *announced]))
    return redirect("settings")
