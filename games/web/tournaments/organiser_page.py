"""Views for the page on which an organiser looks after a tournament, and the one that corrects a result."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.core.declined import Declined
from games.models import Entrant, Member, Round, Tournament
from games.text import _, ngettext
from games.tournaments import organising, wording
from games.tournaments.options import Options
from games.tournaments.starting import MIN_PLAYERS
from games.web.auth import PlayerRequest, require_sign_in
from games.web.clubs.access import require_organiser_of_club
from games.web.confirmation import ask_first, is_sure

from .game_lists import listed_games, round_list
from .organiser_forms import ActForm, ChangeForm, CorrectionForm, ExtensionForm, RemovalForm
from .status import count_in, status_of
from .visit import Visit, load_or_404, posted_id

Question = tuple[str, list[str], str]  # the heading, the consequences and the button


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def organise(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    """With `?result=`, the id of a pairing, it is the page that corrects that result."""
    loaded, page = load_or_404(tournament_id), _correct if "result" in request.GET else _manage

    def serve(request: PlayerRequest, organiser: Member) -> HttpResponse:
        return page(Visit(request, loaded, organiser), organiser)

    return require_organiser_of_club(serve)(request, loaded.tournament.club_id)


def _manage(visit: Visit, organiser: Member) -> HttpResponse:
    request, loaded = visit.request, visit.loaded
    act = request.POST.get("do", "")
    sent = {act: request.POST}
    forms: dict[str, Form] = {
        "start": ActForm("start", sent.get("start")),
        "extend": ExtensionForm(loaded, sent.get("extend")),
        "remove": RemovalForm(loaded, sent.get("remove")),
        "change": ChangeForm(loaded, sent.get("change")),
        "end": ActForm("end", sent.get("end")),
    }
    if (form := forms.get(act)) is None and request.method == "POST":
        messages.error(request, _("That form was not understood, so nothing has changed."))
        return redirect(request.path)
    if form and form.is_valid():
        if not is_sure(request) and (question := _question(visit, act, form.cleaned_data)):
            return ask_first(request, *question)
        try:
            messages.success(request, _apply(organiser, visit.tournament.pk, act, form))
            return redirect("tournament", visit.tournament.pk)
        except Declined as declined:
            form.add_error("reason" if declined.code == "bad_reason" else None, declined.message)
    with_results = (each for each in reversed(loaded.pairings) if each.results and each.entrants[1:])
    latest = next((each.round for each in with_results), None)
    context = {
        "visit": visit,
        "status": status_of(visit),
        "forms": forms,
        "refused": form,
        "next_season": visit.next_season,
        "can_start": count_in(visit, Entrant.State.PLAYING) >= MIN_PLAYERS,
        "round_list": round_list(visit, latest) if latest else None,
        "open_stage": _stage_open_to_correction(visit),
    }
    return render(request, "tournaments/organise.html", context)


def _apply(organiser: Member, tournament_id: str, act: str, form: Form) -> str:
    chosen, reason = form.cleaned_data, form.cleaned_data["reason"]
    if isinstance(form, ChangeForm):
        return organising.change_games(organiser, tournament_id, reason, **form.changeable_options())
    if act == "extend":
        return organising.extend_round(organiser, tournament_id, int(chosen["round"]), int(chosen["seconds"]), reason)
    if act == "remove":
        return organising.remove_player(organiser, tournament_id, int(chosen["entrant"]), reason)
    if act == "start":
        return organising.start_now(organiser, tournament_id)
    return organising.end_tournament(organiser, tournament_id, reason)


def _question(visit: Visit, act: str, chosen: dict[str, Any]) -> Question | None:
    """Return what to ask first. An act that will be refused needs no question."""
    tournament, title = visit.tournament, visit.loaded.title
    is_open, players = tournament.state == Tournament.State.OPEN, count_in(visit, Entrant.State.PLAYING)
    if tournament.ending or tournament.state == Tournament.State.FINISHED:
        return None
    if act == "start" and is_open and players >= MIN_PLAYERS:
        sentences = [ngettext("It begins with {count} player.", "It begins with {count} players.", players)]
        if asked := count_in(visit, Entrant.State.ASKED):
            sentences.append(ngettext("{count} person has yet to answer.", "{count} people have yet to answer.", asked))
        if tournament.format == Tournament.Format.ROUND_ROBIN:
            sentences.append(_("Nobody can enter after the start."))
        plan = " ".join(wording.plan_sentences(Options.of(tournament), players))
        return _("Start {title} now?", title=title), [*sentences, plan], _("Start now")
    if act == "remove":
        entrant = visit.loaded.entrants[int(chosen["entrant"])]
        resigns = [_("They resign their unfinished games in it. Their results stand.")] * (entrant.seed is not None)
        heading = _("Remove {name} from {title}?", name=visit.loaded.names[entrant.pk], title=title)
        return heading, [*resigns, _("They are told, and cannot enter it again. They stay in the club.")], _("Remove")
    if act != "end":
        return None
    no_more = [_("The league has no further season.")] * (tournament.format == Tournament.Format.LEAGUE)
    last = [*no_more, _("The players are told. This cannot be undone.")]
    if is_open:
        return _("Call off {title}?", title=title), last, _("Call it off")
    settled = _("Unfinished games are settled as they stand, no more are played, and whoever then leads wins.")
    return _("End {title} now?", title=title), [settled, *last], _("End it now")


def _stage_open_to_correction(visit: Visit) -> int | None:
    last: Round = visit.loaded.rounds[-1] if visit.loaded.rounds else Round()
    return None if organising.is_final(visit.tournament, last) else last.stage


def _correct(visit: Visit, organiser: Member) -> HttpResponse:
    request, loaded, pairing_id = visit.request, visit.loaded, posted_id(visit.request.GET["result"])
    pairing = next((each for each in loaded.pairings if each.pk == pairing_id), None)
    if pairing is None or not pairing.results or len(pairing.entrants) < 2:
        raise Http404
    form = CorrectionForm(loaded, pairing, request.POST if request.method == "POST" else None)
    if form.is_valid():
        places = None if request.POST.get("do") == "restore" else form.places()
        if places == form.counted:  # as a correction, it would turn a timeout into a resignation
            places = pairing.correction
        try:
            receipt = organising.correct_result(
                organiser, loaded.tournament.pk, pairing_id, places, form.cleaned_data["reason"]
            )
        except Declined as declined:
            form.add_error("reason" if declined.code == "bad_reason" else None, declined.message)
        else:
            messages.success(request, receipt)
            return redirect(reverse("tournament", args=[loaded.tournament.pk], query={"round": pairing.round.number}))
    context = {
        "visit": visit,
        "form": form,
        "game": listed_games(loaded, [pairing])[0],
        "is_final": organising.is_final(loaded.tournament, pairing.round),
    }
    return render(request, "tournaments/correct_result.html", context)
