"""The view that sets a tournament up. It shows the roster as it was read and what will be played, and then acts."""

import hashlib
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.clubs import invitations
from games.core.declined import Declined
from games.core.transactions import atomic_write
from games.models import Member, Player, Tournament
from games.text import _, format_datetime, language, ngettext
from games.tournaments import creation, wording
from games.web.auth import PlayerRequest, client_address, require_sign_in
from games.web.clubs.access import require_organiser_of_club
from games.web.clubs.roster_form import RosterForm

from .new_tournament_form import NewTournamentForm


class Preview(NamedTuple):
    """What the organiser reads before anyone is mailed."""

    summary: list[str]
    who: list[str]
    plan: list[str]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def new_tournament(request: PlayerRequest) -> HttpResponse:
    if club_id := request.GET.get("club", "").replace("\0", ""):
        return require_organiser_of_club(_serve)(request, club_id)
    return _serve(request, None)


def _serve(request: PlayerRequest, organiser: Member | None) -> HttpResponse:
    club = organiser.club if organiser else None
    form = NewTournamentForm(request.player, request.POST if request.method == "POST" else None)
    roster = RosterForm.for_request(request, club, required=False)
    preview, status = _preview(form, roster, organiser) if all([form.is_valid(), roster.is_valid()]) else None, 200
    wants_to_create = request.POST.get("step") == "invite"
    if preview and wants_to_create and roster.is_confirmed() and request.POST.get("planned") == preview.fingerprint:
        try:
            tournament = _create(request, form, roster, organiser)
        except Declined as declined:
            form.add_error(None, declined.message)
            status = 429 if declined.code == "rate_limited" else 200
        else:
            messages.success(request, _("The tournament is set up. From here on it runs by itself."))
            return redirect("tournament", tournament.pk)
    context = {"form": form, "roster": roster, "club": club, "preview": preview, "has_changed": wants_to_create}
    return render(request, "tournaments/new_tournament.html", context, status=status)


def _preview(form: NewTournamentForm, roster: RosterForm, organiser: Member | None) -> Preview:
    options, plays, starts_at = form.options(), form.cleaned_data["plays"], form.cleaned_data["start_day"]
    others = organiser.club.members.exclude(pk=organiser.pk) if organiser else Member.objects.none()
    asked, pending = (others.filter(state=state).count() for state in (Member.State.ACTIVE, Member.State.INVITED))
    members, invited, who = asked + pending, roster.new.total, []
    if asked:
        who.append(ngettext("{count} person in the club is asked.", "{count} people in the club are asked.", asked))
    if pending:
        who.append(
            ngettext(
                "{count} person who was invited earlier gets no new mail, and is entered on joining the club.",
                "{count} people who were invited earlier get no new mail, and are entered on joining the club.",
                pending,
            )
        )
    if invited:
        who.append(ngettext("{count} person gets an invitation.", "{count} people get an invitation.", invited))
    if not who:
        who.append(_("Nobody is invited. You get a link to share, by which anyone can enter."))
    who.append(_("You play too.") if plays else _("You organise it, and do not play."))
    days = creation.DEFAULT_TIME_TO_ENTER.days
    if starts_at:
        who.append(_("It starts on {when}.", when=format_datetime(starts_at, form.zone)))
    elif members or invited:
        who.append(_("It starts when all have answered, or else after {days} days.", days=days))
    else:
        who.append(_("It starts after {days} days.", days=days))
    if _has_namesake(roster.player, form.cleaned_data["name"]):  # as after going back in the browser
        who.insert(0, _("You organise a tournament of this name already. This would be a second one."))
    plan = wording.plan_sentences(options, members + invited + plays) if members or invited else []
    return Preview(wording.summary_phrases(options), who, plan)


def _has_namesake(player: Player, name: str) -> bool:
    organised = Tournament.objects.filter(club__members__player=player, club__members__organiser=True)
    return organised.filter(name=name).exclude(state=Tournament.State.FINISHED).exists()


def _create(
    request: PlayerRequest, form: NewTournamentForm, roster: RosterForm, organiser: Member | None
) -> Tournament:
    name, plays, starts_at = (form.cleaned_data[each] for each in ("name", "plays", "start_day"))
    people, rivals, client = roster.people, roster.rivals, client_address(request)
    if organiser is None:
        return creation.create_with_roster(
            request.player,
            name,
            form.options(),
            people,
            rivals,
            plays=plays,
            starts_at=starts_at,
            client=client,
            language=language(),
        )
    with atomic_write():
        if people or rivals:  # first, so that the tournament asks them and waits for their answers
            invitations.invite(organiser, people, rivals, client=client, language=language())
        return creation.create_tournament(
            organiser.club, name, form.options(), by=organiser, plays=plays, starts_at=starts_at
        )
