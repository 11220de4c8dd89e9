"""Views for a tournament's page, opened by its URL or by a member's link, and for what a member does on it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.clubs.members import membership
from games.core import links
from games.core.declined import Declined
from games.models import Member, Tournament
from games.text import _
from games.text.rules import rules_summary
from games.tournaments import entries, ladder, log, wording
from games.tournaments.options import Options
from games.tournaments.standings import winners
from games.web.auth import SiteRequest
from games.web.charts import percent
from games.web.clubs.access import is_own_link, member_token, require_member_link
from games.web.confirmation import ask_first, is_sure
from games.web.flash import flash_declined

from .cross_table import cross_table
from .game_lists import own_games, round_list
from .places import places_by_round
from .status import own_part, status_of
from .tables import rows_in, table_pages
from .visit import Page, Visit, load_or_404, posted_id

LOG_LINES_A_PAGE = 15
NAMES_A_PAGE = 100


@require_http_methods(["GET", "HEAD", "POST"])
def tournament(request: SiteRequest, tournament_id: str) -> HttpResponse:
    loaded = load_or_404(tournament_id)
    visit = Visit(request, loaded, membership(loaded.tournament.club_id, request.player))
    return _act(visit) if request.method == "POST" else _render(visit)


@require_http_methods(["GET", "HEAD", "POST"])
@require_member_link
def tournament_by_link(request: SiteRequest, member: Member, tournament_id: str) -> HttpResponse:
    visit = Visit(request, load_or_404(tournament_id), member, member_token(member))
    if visit.tournament.club_id != member.club_id:
        raise Http404
    if request.method == "POST":
        return _act(visit)
    if is_own_link(request, member):
        return redirect(reverse("tournament", args=[tournament_id], query=request.GET))
    return _render(visit)


def _act(visit: Visit) -> HttpResponse:
    """A button's value is its action and, after a space, whom it concerns."""
    request, member, tournament_id = visit.request, visit.member, visit.tournament.pk
    action, _space, subject = request.POST.get("do", "").partition(" ")
    with flash_declined(request):
        if member is None:
            raise Declined(_("You are not a member of this club."))
        if action == "withdraw" and not is_sure(request) and (lost := _cost_of_withdrawing(member, tournament_id)):
            return ask_first(
                request, _("Withdraw from {title}?", title=visit.tournament.name), lost, _("Yes, withdraw")
            )
        messages.success(request, _apply(member, tournament_id, action, subject))
    return redirect(request.path)


def _apply(member: Member, tournament_id: str, action: str, subject: str) -> str:
    match action:
        case "enter":
            return entries.enter(member, tournament_id)
        case "withdraw":
            return entries.withdraw(member, tournament_id)
        case "challenge":
            return ladder.challenge(member, tournament_id, posted_id(subject))
    raise Declined(_("That form was not understood, so nothing has changed."))


def _cost_of_withdrawing(member: Member, tournament_id: str) -> list[str]:
    """Return nothing if it can simply be undone. The page may be older than the start, or than the season."""
    latest = Tournament.objects.get(pk=entries.latest_season(tournament_id))
    entrant = entries.latest_entrant(member, latest)
    if not (entrant and entrant.playing and latest.state == Tournament.State.RUNNING):
        return []
    way_back = _("You cannot come back to it.")
    if latest.is_ladder:
        way_back = _("If you come back, you start on the lowest rung.")
    elif latest.has_next_season:
        way_back = _("If you come back, you play from the next season, in the last division.")
    return [_("You resign your unfinished games in it, and cannot win it. Your results stand."), way_back]


def _render(visit: Visit) -> HttpResponse:
    loaded, options = visit.loaded, Options.of(visit.tournament)
    is_open = visit.tournament.state == Tournament.State.OPEN

    players = [each.pk for each in loaded.entrants.values() if (each.playing if is_open else each.seed is not None)]
    has_plan = len(players) > 1 and not (loaded.tournament.is_ladder or loaded.tournament.ending)
    context = {
        "visit": visit,
        "status": status_of(visit),
        "winners": winners(loaded),
        "own": own_part(visit),
        "own_games": own_games(visit),
        "summary": wording.summary_phrases(options),
        "plan": wording.plan_sentences(options, len(players)) if has_plan else [],
        "rule_sections": wording.rule_sections(options),
        "game_rules": rules_summary(options.rules, options.table),
        "rules_path": links.rules_path(options.rules) if options.rules.module else "",
        "entered": visit.page_of(players, NAMES_A_PAGE, "page") if is_open else None,
        "player_count": len(players),
        "join_url": links.join_club(visit.tournament.club) if is_open and visit.is_member else "",
        "next_season": visit.next_season,
        "log": _log(visit) if visit.is_member else None,
        "own_row": None,
        "rungs": {},
    }
    return render(
        visit.request,
        "tournaments/tournament.html",
        context | (_results(visit) if loaded.tournament.started_at else {}),
    )


def _results(visit: Visit) -> dict[str, Any]:
    loaded, pages = visit.loaded, table_pages(visit.loaded)
    page = visit.page_of(pages, 1, "page")
    return {
        "standings": page,
        "tables": [(table, cross_table(loaded, table, pages)) for table in page.items[0]],
        "own_row": next((each for each in rows_in(pages) if each.row.entrant == visit.own_id), None),
        "rungs": {each.row.entrant: each.row.place for each in rows_in(pages)},
        "places": places_by_round(loaded, visit.own_id),
        "round_list": round_list(visit),
        "points_text": wording.points_text,
        "left_label": wording.left_label,
        "percent": percent,
    }


def _log(visit: Visit) -> Page[Any]:
    """Return a page of the log's times and sentences, newest first."""
    lines = visit.tournament.log.select_related("by__player").order_by("-pk")
    page = visit.page_of(range(lines.count()), LOG_LINES_A_PAGE, "log")
    shown = lines[(page.number - 1) * LOG_LINES_A_PAGE : page.number * LOG_LINES_A_PAGE]
    described = [(each.at, log.describe(each, visit.loaded, visit.zone)) for each in shown]
    return Page(described, page.parameter, page.number, page.last)
