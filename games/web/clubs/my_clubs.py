"""Views for the list of a player's clubs, and for founding one."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.clubs.club_lists import clubs_of
from games.clubs.founding import found_club
from games.core.declined import Declined
from games.models.games import MAX_TITLE_LENGTH
from games.text import lazy
from games.web.auth import PlayerRequest, SiteRequest, require_sign_in


class ClubNameForm(forms.Form):
    name = forms.CharField(
        label=lazy("The club's name"),
        widget=forms.TextInput({"maxlength": MAX_TITLE_LENGTH, "autocomplete": "off", "dir": "auto"}),
        error_messages=dict.fromkeys(("required", "null_characters_not_allowed"), lazy("Give the club a name.")),
    )


@require_safe
def my_clubs(request: SiteRequest) -> HttpResponse:
    """A visitor who is not signed in reads what a club is."""
    return render(request, "clubs/my_clubs.html", {"memberships": clubs_of(request.player) if request.player else []})


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def new_club(request: PlayerRequest) -> HttpResponse:
    form = ClubNameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("club-invite", found_club(form.cleaned_data["name"], request.player).pk)
        except Declined as declined:
            form.add_error("name", declined.message)
    return render(request, "clubs/new_club.html", {"form": form})
