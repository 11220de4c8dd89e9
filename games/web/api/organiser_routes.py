"""The API's endpoints for a tournament's organisers. Clients see their docstrings in openapi.json."""

import math
from typing import Any

from ninja import Router, Status

from games.clubs.members import require_organiser
from games.models import Pairing
from games.text import _
from games.tournaments import creation, organising
from games.tournaments.loaded import load_tournament
from games.tournaments.locks import lock_tournament
from games.tournaments.options import Options

from . import tournament_schemas as schemas
from .access import AuthenticatedRequest
from .club_routes import acting_in_club
from .errors import or_error
from .serializers import rule_set
from .tournament_routes import PATH, acting_in, tournament_detail

router = Router()
_RECEIPT = or_error(schemas.Receipt)


@router.post(
    "/clubs/{slug:club_id}/tournaments", response=or_error(schemas.Tournament, 201), operation_id="create_tournament"
)
def create(request: AuthenticatedRequest, club_id: str, body: schemas.NewTournament) -> Status[dict[str, Any]]:
    """For organisers. Open a tournament for entries, and ask the club's members."""
    organiser, chosen = acting_in_club(request, club_id), body.model_dump(exclude={"name", "plays", "starts_at"})
    options = Options(**chosen | {"rules": rule_set(chosen["rules"])})
    tournament = creation.create_tournament(
        organiser.club, body.name, options, by=organiser, plays=body.plays, starts_at=body.starts_at
    )
    return Status(201, tournament_detail(load_tournament(tournament.pk), request.auth))


@router.post(f"{PATH}/start", response=_RECEIPT, operation_id="start_tournament")
def start(request: AuthenticatedRequest, tournament_id: str) -> dict[str, Any]:
    """For organisers. Start it now, with those who have entered."""
    return {"message": organising.start_now(acting_in(request, tournament_id), tournament_id)}


@router.post(f"{PATH}/extend", response=_RECEIPT, operation_id="extend_round")
def extend(request: AuthenticatedRequest, tournament_id: str, body: schemas.Extension) -> dict[str, Any]:
    """For organisers. Move a round's end to a later time. Safe to repeat."""
    organiser = acting_in(request, tournament_id)
    with lock_tournament(tournament_id) as tournament:
        require_organiser(organiser)
        ends_at = tournament.rounds.filter(number=body.round).values_list("ends_at", flat=True).first()
        seconds = math.ceil((body.until - ends_at).total_seconds()) if ends_at else 0
        if ends_at and not seconds:
            return {"message": _("Nothing has changed.")}
        return {"message": organising.extend_round(organiser, tournament_id, body.round, seconds, body.reason)}


@router.post(f"{PATH}/remove", response=_RECEIPT, operation_id="remove_player")
def remove(request: AuthenticatedRequest, tournament_id: str, body: schemas.Removal) -> dict[str, Any]:
    """For organisers. Take a player out. Their results stand, and their unfinished games are resigned."""
    organiser = acting_in(request, tournament_id)
    return {"message": organising.remove_player(organiser, tournament_id, body.entrant, body.reason)}


@router.post(f"{PATH}/correct", response=_RECEIPT, operation_id="correct_result")
def correct(request: AuthenticatedRequest, tournament_id: str, body: schemas.Correction) -> dict[str, Any]:
    """For organisers. Change how a finished game counts in the standings. Safe to repeat."""
    organiser = acting_in(request, tournament_id)
    pairing = Pairing.objects.filter(game=body.game).values_list("pk", flat=True).first() or 0
    return {"message": organising.correct_result(organiser, tournament_id, pairing, body.places, body.reason)}


@router.post(f"{PATH}/options", response=_RECEIPT, operation_id="change_options")
def change_options(request: AuthenticatedRequest, tournament_id: str, body: schemas.ChangedOptions) -> dict[str, Any]:
    """For organisers. Change the options of the games and rounds that have not begun. Safe to repeat."""
    organiser, changed = acting_in(request, tournament_id), body.model_dump(exclude_unset=True)
    if "rules" in changed:
        changed["rules"] = rule_set(changed["rules"])
    return {"message": organising.change_games(organiser, tournament_id, **changed)}


@router.post(f"{PATH}/end", response=_RECEIPT, operation_id="end_tournament")
def end(request: AuthenticatedRequest, tournament_id: str, body: schemas.Reason) -> dict[str, Any]:
    """For organisers. Call it off, or end it where it stands. A league has no further season."""
    return {"message": organising.end_tournament(acting_in(request, tournament_id), tournament_id, body.reason)}
