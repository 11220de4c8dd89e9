"""The JSON API, and its endpoints for games.

Clients see the endpoints' docstrings in openapi.json, and the names of the body parameters (`wishes`, `wish`) in the
validation error for a missing body, so a change to either is a change to the API.
"""

from typing import Any, Literal

from django.http import Http404
from ninja import NinjaAPI, Query, Status
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.accounts import game_lists
from games.commands import dispatch
from games.commands.submission import Submission
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.lobby import joining
from games.lobby.hosting import host_game
from games.models import Game, Move, Seat
from games.play import seen_turns
from games.web.auth import client_address

from . import club_routes, hint_routes, organiser_routes, schemas, serializers, tournament_routes
from .access import AuthenticatedRequest, PersonalKey, count_request
from .errors import exception_response

_ERROR_STATUSES = frozenset({400, 401, 404, 409, 422, 429})

api = NinjaAPI(title="Splendor by mail", version="1", auth=PersonalKey(), docs_url=None, urls_namespace="api")
for exception_type in (Exception, Http404, HttpError, AuthenticationError, ValidationError):
    api.add_exception_handler(exception_type, exception_response)
for module in (hint_routes, club_routes, tournament_routes, organiser_routes):
    api.add_router("", module.router)


@api.get("/games", response={200: schemas.Page, _ERROR_STATUSES: schemas.Error}, operation_id="list_games")
def list_games(
    request: AuthenticatedRequest,
    status: Literal["active", "finished", "hosted"] = "active",
    page: int = Query(1, ge=1, le=100_000),  # type: ignore[type-arg]
) -> dict[str, Any]:
    """Your games, 20 a page. Active ones that wait for you come first; of the finished ones, the last to end.

    `hosted` lists the games that you host without playing, which are in neither of the other lists.
    """
    count_request(request)
    if status == "hosted":
        hosted = game_lists.hosted_games(request.auth, page)
        games = [serializers.game_summary(loaded, None) for loaded in hosted.games]
        return {"games": games, "next_page": page + 1 if hosted.has_more else None}
    listing = (game_lists.active_games if status == "active" else game_lists.finished_games)(request.auth, page)
    games = [serializers.game_summary(entry.loaded, entry.seat) for entry in listing.games]
    return {"games": games, "next_page": page + 1 if listing.has_more else None}


@api.post("/games", response={201: schemas.Game, _ERROR_STATUSES: schemas.Error}, operation_id="create_game")
def create_game(request: AuthenticatedRequest, wishes: schemas.NewGame) -> Status[dict[str, Any]]:
    """You take the first seat, unless `host_plays` or `first_seat` says otherwise.

    With only bots for company, the game starts at once.
    """
    count_request(request)
    options = wishes.model_dump()
    rules = serializers.rule_set(options.pop("rules"))
    loaded = host_game(request.auth, rules, options.pop("invite"), client=client_address(request), **options)
    return Status(201, _game_detail(request, loaded.game.pk))


@api.get(
    "/games/{slug:game_id}", response={200: schemas.Game, _ERROR_STATUSES: schemas.Error}, operation_id="read_game"
)
def read_game(request: AuthenticatedRequest, game_id: str) -> dict[str, Any]:
    """The table as your seat sees it, and your legal moves."""
    count_request(request)
    if seat := request.auth.seats.filter(game=game_id).select_related("game").first():
        seen_turns.mark_seen(seat, seat.game.position)
    return _game_detail(request, game_id)


@api.post(
    "/games/{slug:game_id}/join", response={200: schemas.Game, _ERROR_STATUSES: schemas.Error}, operation_id="join_game"
)
def join_game(request: AuthenticatedRequest, game_id: str) -> dict[str, Any]:
    """Accept an invitation, or take a free seat. Safe to repeat."""
    count_request(request)
    try:
        joining.join(game_id, request.auth)
    except Game.DoesNotExist:
        raise Http404 from None
    return _game_detail(request, game_id)


@api.post(
    "/games/{slug:game_id}/moves", response={200: schemas.Game, _ERROR_STATUSES: schemas.Error}, operation_id="move"
)
def move(request: AuthenticatedRequest, game_id: str, wish: schemas.NewMove) -> dict[str, Any]:
    """Move at the position that you saw. The same move at the same position plays once, and answers 200 again."""
    try:
        sent = Submission(_seat_or_404(request, game_id), wish.position, Move.Source.API)
        dispatch.run_command(sent, "move", wish.move)
    except (Declined, Http404) as error:
        count_request(request)  # only failures are counted, so that the rate limit never blocks a legal move
        if not (isinstance(error, Declined) and error.code == "already_played"):
            raise
    return _game_detail(request, game_id)


def _seat_or_404(request: AuthenticatedRequest, game_id: str) -> Seat:
    seat = request.auth.seats.filter(game_id=game_id).first()
    if seat is None:
        raise Http404
    return seat


def _game_detail(request: AuthenticatedRequest, game_id: str) -> dict[str, Any]:
    if not (request.auth.seats.filter(game=game_id).exists() or request.auth.hosted.filter(pk=game_id).exists()):
        raise Http404
    loaded = load_game(game_id)
    return serializers.game_detail(loaded, next((seat for seat in loaded.seats if seat.player == request.auth), None))
