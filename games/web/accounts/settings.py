"""The settings page. Each of its forms names what it does in `do`."""

from django.contrib import messages
from django.forms import Form, model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.accounts import email_change, mailed_links, preferences, recovery
from games.commands.vacation_dates import read_vacation
from games.core.declined import Declined
from games.core.player_identity import clean_address
from games.models import MailedLink
from games.play import vacations
from games.text import _, join_list, use_language
from games.web.auth import PlayerRequest, client_address, sign_in, signed_in
from games.web.flash import flash_declined

from .forms import AddressForm, SettingsForm, VacationForm, WelcomeForm
from .login import next_path, spent_link


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def welcome(request: PlayerRequest) -> HttpResponse:
    form = WelcomeForm(request.POST or None, initial=model_to_dict(request.player, ["name", "time_zone"]))
    if form.is_valid():
        with flash_declined(request):
            preferences.save_preferences(request.player, **form.cleaned_data)
        return redirect(next_path(request) or "/my-games/")
    return render(request, "accounts/welcome.html", {"form": form, "next": next_path(request)})


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def settings_page(request: PlayerRequest) -> HttpResponse:
    player, now = request.player, timezone.now()
    doing = request.POST.get("do", "save") if request.method == "POST" else ""
    forms: dict[str, Form] = {
        name: kind(request.POST if doing == name else None, initial=initial)
        for name, kind, initial in (
            ("save", SettingsForm, model_to_dict(player)),
            ("vacation", VacationForm, {}),
            ("address", AddressForm, {}),
        )
    }
    form = forms.get(doing)
    if doing and (form is None or form.is_valid()):
        try:
            messages.success(request, _act(request, doing, form))
        except Declined as declined:
            said = " ".join(filter(None, [declined.message, join_list(declined.offers, either=True)]))
            form.add_error(None, said) if form else messages.error(request, said)
        if form is None or not form.errors:
            return redirect("settings")
    page = {
        "forms": forms,
        "player": player,
        "away": player.is_away(now),
        "days_left": vacations.allowance_left(player, now).days,
        "pending": email_change.pending_address(player),
    }
    return render(request, "accounts/settings.html", page)


def _act(request: PlayerRequest, doing: str, form: Form | None) -> str:
    player, given = request.player, form.cleaned_data if form else {}
    match doing:
        case "save":
            preferences.save_preferences(player, **given)
            with use_language(player.language):
                return _("Your settings are saved.")
        case "vacation":
            leave = read_vacation(given["until"], timezone.now(), player.zone)
            return vacations.start_vacation(player, leave.until, leave.stand_in or given["stand_in"])
        case "back":
            return vacations.come_back(player)
        case "address":
            email_change.request_email_change(player, clean_address(given["email"]), client=client_address(request))
            return _("Open the link in the mail to your new address. Until then, nothing changes.")
        case "resume":
            recovery.resume_mail(player)
            return _("Your mail is switched on again.")
        case "revoke":
            recovery.revoke_links(player)
            sign_in(request, player)
            return _("Your old links no longer work. Each game that waits for you sends a fresh mail.")
    raise Declined(_("That form was not understood, so nothing has changed."))


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def new_address(request: PlayerRequest, token: str) -> HttpResponse:
    link = mailed_links.find_by_token(token, MailedLink.Purpose.NEW_ADDRESS)
    if link is None or link.player_id != request.player.pk:
        return spent_link(request)
    if request.method != "POST":
        return render(request, "accounts/new_address.html", {"address": link.address})
    with flash_declined(request):
        email_change.confirm_email_change(request.player, link)
        sign_in(request, request.player)
        messages.success(request, _("Your address has changed"))
    return redirect("settings")
