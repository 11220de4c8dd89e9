"""The API's endpoints for reading tournaments and playing in them. Clients see their docstrings in openapi.json."""

from contextlib import suppress
from typing import Any, Literal, TypeVar

from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from ninja import P, QueryEx, Router

from games.clubs.members import membership, require_member
from games.core.declined import Declined
from games.models import Member, Player, Tournament
from games.tournaments import entries, ladder, log
from games.tournaments.loaded import LoadedTournament, load_tournament
from games.tournaments.options import CHANGEABLE_FIELDS
from games.web.tournament_data.fields import public_fields, summary_fields
from games.web.tournament_data.views import load_or_404

from . import tournament_schemas as schemas
from .access import AuthenticatedRequest, caller_in, count_request
from .errors import or_error

PER_PAGE = 20
PATH = "/tournaments/{slug:tournament_id}"
PageNumber = QueryEx[int, P(ge=1, le=100_000)]
Row = TypeVar("Row", bound=Model)

router = Router()


@router.get("/tournaments", response=or_error(schemas.TournamentPage), operation_id="list_tournaments")
def list_tournaments(
    request: AuthenticatedRequest, status: Literal["active", "finished"] = "active", page: PageNumber = 1
) -> dict[str, Any]:
    """The tournaments of your clubs, 20 a page, newest first."""
    count_request(request)
    own = Tournament.objects.filter(club__members__player=request.auth, club__members__state=Member.State.ACTIVE)
    listed = (own.filter if status == "finished" else own.exclude)(state=Tournament.State.FINISHED)
    rows, next_page = _page_of(listed.order_by("-created_at", "pk"), page)
    return {"tournaments": list(map(summary_fields, rows)), "next_page": next_page}


@router.get(PATH, response=or_error(schemas.Tournament), operation_id="read_tournament")
def read_tournament(request: AuthenticatedRequest, tournament_id: str) -> dict[str, Any]:
    """All of standings.json, with the options of its games and your own part."""
    count_request(request)
    return tournament_detail(load_or_404(tournament_id), request.auth)


@router.get(f"{PATH}/log", response=or_error(schemas.LogPage), operation_id="read_log")
def read_log(request: AuthenticatedRequest, tournament_id: str, page: PageNumber = 1) -> dict[str, Any]:
    """For members. The log, 20 lines a page, newest first."""
    require_member(acting_in(request, tournament_id))
    stored = Tournament(pk=tournament_id).log.select_related("by__player").order_by("-pk")
    rows, next_page = _page_of(stored, page)
    loaded, zone = load_tournament(tournament_id), request.auth.zone  # afterwards, so that it has all that they name
    lines = [{"at": row.at, "kind": row.kind, "text": log.describe(row, loaded, zone)} for row in rows]
    return {"log": lines, "next_page": next_page}


@router.post(f"{PATH}/enter", response=or_error(schemas.Receipt), operation_id="enter_tournament")
def enter(request: AuthenticatedRequest, tournament_id: str) -> dict[str, Any]:
    """Enter it, or its league's next season. Safe to repeat."""
    return {"message": entries.enter(acting_in(request, tournament_id), tournament_id)}


@router.post(f"{PATH}/withdraw", response=or_error(schemas.Receipt), operation_id="withdraw")
def withdraw(request: AuthenticatedRequest, tournament_id: str) -> dict[str, Any]:
    """Say no to it, or leave it and resign your games in it. Safe to repeat."""
    return {"message": entries.withdraw(acting_in(request, tournament_id), tournament_id)}


@router.post(f"{PATH}/challenge", response=or_error(schemas.Receipt), operation_id="challenge")
def challenge(request: AuthenticatedRequest, tournament_id: str, body: schemas.Challenge) -> dict[str, Any]:
    """On a ladder, start a game with one of `you.can_challenge`. While it goes on, a repeat answers 409."""
    return {"message": ladder.challenge(acting_in(request, tournament_id), tournament_id, body.entrant)}


def acting_in(request: AuthenticatedRequest, tournament_id: str) -> Member:
    """Count the request, and return the caller's row in the tournament's club."""
    count_request(request)
    return caller_in(request, get_object_or_404(Tournament, pk=tournament_id).club_id)


def tournament_detail(loaded: LoadedTournament, player: Player) -> dict[str, Any]:
    member = membership(loaded.tournament.club_id, player)
    return public_fields(loaded) | {
        "options": {name: getattr(loaded.tournament, name) for name in CHANGEABLE_FIELDS},
        "you": _own_part(loaded, member) if member and member.active else None,
    }


def _own_part(loaded: LoadedTournament, member: Member) -> dict[str, Any]:
    entrant, rivals = loaded.entrant_of(member.pk), []
    if entrant:
        with suppress(Declined):
            rivals = ladder.challengeable(loaded, entrant)
    return {
        "club": member.club_id,
        "organiser": member.organiser,
        "entrant": entrant and entrant.pk,
        "state": entrant and entrant.state,
        "can_challenge": [rival.pk for rival in rivals],
    }


def _page_of(rows: QuerySet[Row], number: int) -> tuple[list[Row], int | None]:
    """Return a page's rows, and the next page's number if there is one."""
    found = list(rows[(number - 1) * PER_PAGE : number * PER_PAGE + 1])
    return found[:PER_PAGE], number + 1 if len(found) > PER_PAGE else None
