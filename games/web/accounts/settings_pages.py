"""Views for the settings page and the first-visit welcome page."""

from django.contrib import messages
from django.forms import Form, model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.accounts import consequences, email_change, preferences, recovery
from games.commands.vacation_dates import read_vacation
from games.core.declined import Declined
from games.core.player_identity import clean_address
from games.play import vacations
from games.text import _, join_list, use_language
from games.web.auth import PlayerRequest, client_address, require_sign_in, sign_in
from games.web.confirmation import ask_first, is_sure
from games.web.flash import flash_declined

from .forms import EmailChangeForm, SettingsForm, VacationForm, WelcomeForm
from .login import next_path

_FIELD_AT_FAULT = {"vacation": "until", "address": "email"}  # by action, where a refusal is about one field


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def welcome(request: PlayerRequest) -> HttpResponse:
    """Ask a player for their name and time zone after their first sign-in."""
    form = WelcomeForm(request.POST or None, initial=model_to_dict(request.player, ["name", "time_zone"]))
    if form.is_valid():
        with flash_declined(request):
            preferences.save_preferences(request.player, **form.cleaned_data)
        return redirect(next_path(request) or "/my-games/")
    return render(request, "accounts/welcome.html", {"form": form, "next": next_path(request)})


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def settings_page(request: PlayerRequest) -> HttpResponse:
    """Show the settings forms, and on POST apply the one that the `do` field names."""
    player, now = request.player, timezone.now()
    action = request.POST.get("do", "save") if request.method == "POST" else ""
    if action == "revoke" and not is_sure(request):
        return ask_first(request, _("Revoke your links?"), consequences.of_revoking(player), _("Revoke my links"))
    forms: dict[str, Form] = {
        name: form_class(request.POST if action == name else None, initial=initial)
        for name, form_class, initial in (
            ("save", SettingsForm, model_to_dict(player)),
            ("vacation", VacationForm, {}),
            ("address", EmailChangeForm, {}),
        )
    }
    form = forms.get(action)
    if action and (form is None or form.is_valid()):
        try:
            messages.success(request, _apply_action(request, action, form))
        except Declined as declined:
            message = " ".join(filter(None, [declined.message, join_list(declined.offers, either=True)]))
            form.add_error(_FIELD_AT_FAULT.get(action), message) if form else messages.error(request, message)
        if form is None or not form.errors:
            return redirect("new-address" if action == "address" else "settings")
    context = {
        "forms": forms,
        "player": player,
        "away": player.is_away(now),
        "days_left": vacations.allowance_left(player, now).days,
        "pending_link": email_change.pending_link(player),
    }
    return render(request, "accounts/settings.html", context)


def _apply_action(request: PlayerRequest, action: str, form: Form | None) -> str:
    """Carry out one action of the settings page and return its success message. Raises Declined."""
    player, data = request.player, form.cleaned_data if form else {}
    match action:
        case "save":
            preferences.save_preferences(player, **data)
            with use_language(player.language):
                return _("Your settings are saved.")
        case "vacation":
            vacation = read_vacation(data["until"], timezone.now(), player.zone)
            return vacations.start_vacation(player, vacation.until, vacation.stand_in or data["stand_in"])
        case "back":
            return vacations.come_back(player)
        case "address":
            email_change.request_email_change(player, clean_address(data["email"]), client=client_address(request))
            return _(
                "Open the link in the mail to your new address, or type its code here. Until then, nothing changes."
            )
        case "resume":
            recovery.resume_mail(player)
            return _("Your mail is switched on again.")
        case "revoke":
            announced = consequences.of_revoking(player)
            recovery.revoke_links(player)
            sign_in(request, player)
            if player.reachable:
                headline = _("Your old links no longer work. Each game that waits for you sends a fresh mail.")
            else:
                headline = _("Your old links no longer work. To get fresh ones by mail, switch your mail on again.")
            return "\n\n".join([headline, *announced])
    raise Declined(_("That form was not understood, so nothing has changed."))
