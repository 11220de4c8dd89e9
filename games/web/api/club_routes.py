"""The API's endpoints for clubs. Clients see their docstrings in openapi.json."""

from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Router, Status

from games.clubs import club_lists, founding, invitations, joining
from games.clubs.members import member_name, membership, require_organiser
from games.clubs.ratings import rating_table
from games.core import links
from games.core.declined import Declined
from games.models import Club, Member, Tournament
from games.roster.reading import read_roster
from games.tournaments.standings import past_winners
from games.web.auth import client_address
from games.web.tournament_data.fields import summary_fields

from . import club_schemas as schemas
from .access import AuthenticatedRequest, caller_in, count_request
from .errors import or_error
from .tournament_schemas import Receipt

router = Router()


@router.get("/clubs", response=or_error(schemas.Clubs), operation_id="list_clubs")
def list_clubs(request: AuthenticatedRequest) -> dict[str, Any]:
    """Your clubs, and first those that have invited you."""
    count_request(request)
    return {"clubs": [_summary(member.club, member) for member in club_lists.clubs_of(request.auth)]}


@router.post("/clubs", response=or_error(schemas.Club, 201), operation_id="create_club")
def create_club(request: AuthenticatedRequest, body: schemas.NewClub) -> Status[dict[str, Any]]:
    """You become its organiser."""
    count_request(request)
    return Status(201, _detail(request, founding.found_club(body.name, request.auth)))


@router.get("/clubs/{slug:club_id}", response=or_error(schemas.Club), operation_id="read_club")
def read_club(request: AuthenticatedRequest, club_id: str) -> dict[str, Any]:
    """A club, as its page shows it to you."""
    count_request(request)
    return _detail(request, get_object_or_404(Club, pk=club_id))


@router.post("/clubs/{slug:club_id}/join", response=or_error(Receipt), operation_id="join_club")
def join_club(request: AuthenticatedRequest, club_id: str) -> dict[str, Any]:
    """Accept an invitation, which also enters you in the tournaments that take entries. Safe to repeat."""
    return {"message": joining.accept(acting_in_club(request, club_id))}


@router.post("/clubs/{slug:club_id}/leave", response=or_error(Receipt), operation_id="leave_club")
def leave_club(request: AuthenticatedRequest, club_id: str) -> dict[str, Any]:
    """Decline an invitation, or leave the club and resign your games in it. Safe to repeat."""
    return {"message": joining.leave(acting_in_club(request, club_id))}


@router.post("/clubs/{slug:club_id}/invitations", response=or_error(schemas.RosterReading), operation_id="invite")
def invite(request: AuthenticatedRequest, club_id: str, body: schemas.NewInvitations) -> dict[str, Any]:
    """For organisers. Read a roster, and with `send` invite it, unless it has a bad row. Safe to repeat."""
    organiser = acting_in_club(request, club_id)
    require_organiser(organiser)
    roster = read_roster(body.roster)
    if body.send and roster.bad_rows:
        raise Declined(f"roster, line {roster.bad_rows[0].line}: {roster.bad_rows[0].cause}", code="bad_rows")
    new = set(invitations.newcomers(organiser.club, request.auth, roster.people, []).people)
    return {
        "people": [vars(person) | {"new": person in new} for person in roster.people],
        "bad_rows": roster.bad_rows,
        "notes": roster.notes,
        "message": invitations.invite(organiser, roster.people, client=client_address(request)) if body.send else None,
    }


def acting_in_club(request: AuthenticatedRequest, club_id: str) -> Member:
    """Count the request, and return the caller's row in the club."""
    count_request(request)
    return caller_in(request, get_object_or_404(Club, pk=club_id).pk)


def _summary(club: Club, member: Member | None) -> dict[str, Any]:
    role = "invited" if member and member.state == Member.State.INVITED else None
    if member and member.active:
        role = "organiser" if member.organiser else "member"
    return {"id": club.pk, "url": links.club(club.pk), "name": club.name, "role": role}


def _detail(request: AuthenticatedRequest, club: Club) -> dict[str, Any]:
    caller, members = membership(club.pk, request.auth), club_lists.members_in(club, Member.State.ACTIVE)
    unfinished = club.tournaments.exclude(state=Tournament.State.FINISHED).order_by("-created_at")
    return _summary(club, caller) | {
        "join_url": links.join_club(club) if caller and caller.active else None,
        "members": [{"name": member_name(member), "organiser": member.organiser} for member in members],
        "ratings": [row._asdict() | {"rating": row.value} for row in rating_table(club)],
        "tournaments": list(map(summary_fields, unfinished)),
        "past_winners": [{"tournament": summary_fields(won), "names": names} for won, _, names in past_winners(club)],
    }
