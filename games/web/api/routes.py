"""The API's operations."""

from datetime import timedelta
from typing import Any, Literal

from django.http import Http404, HttpRequest
from django.utils import translation
from ninja import NinjaAPI, Query, Status
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from games.accounts import api_keys, listing
from games.declined import Declined
from games.engine import BadSetup, RuleSet
from games.limits import Limit
from games.lobby import seating
from games.lobby.hosting import host_game
from games.models import Game, Move, Player, Seat
from games.play import moves
from games.tables import table_of
from games.web.visitors import client_address
from games.wording import _

from . import presenting, shapes
from .errors import as_error

REQUESTS = Limit("API requests", 600, timedelta(minutes=1))
_ERRORS = frozenset({400, 401, 404, 409, 422, 429})


class Call(HttpRequest):
    auth: Player


class PersonalKey(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        player = api_keys.owner_of(token.strip())
        if player:
            translation.activate(player.language)
        return player


api = NinjaAPI(title="Splendor by mail", version="1", auth=PersonalKey(), docs_url=None, urls_namespace="api")
for kind in (Exception, Http404, HttpError, AuthenticationError, ValidationError):
    api.add_exception_handler(kind, as_error)


@api.get("/games", response={200: shapes.Page, _ERRORS: shapes.Error}, operation_id="list_games")
def list_games(
    request: Call,
    status: Literal["active", "finished"] = "active",
    page: int = Query(1, ge=1, le=100_000),  # type: ignore[type-arg]
) -> dict[str, Any]:
    """Your games, 20 a page. Of the active ones, those that wait for you come first."""
    _count(request)
    found = (listing.under_way if status == "active" else listing.finished)(request.auth, page)
    games = [presenting.summary(each.table, each.seat) for each in found.games]
    return {"games": games, "next_page": page + 1 if found.has_more else None}


@api.post("/games", response={201: shapes.Game, _ERRORS: shapes.Error}, operation_id="create_game")
def create_game(request: Call, wishes: shapes.NewGame) -> Status[dict[str, Any]]:
    """You take the first seat. With only bots for company, the game starts at once."""
    _count(request)
    options = wishes.model_dump()
    try:
        rules = RuleSet.from_data(options.pop("rules"))
    except BadSetup as problem:
        raise Declined(str(problem), code="invalid") from None
    table = host_game(request.auth, rules, options.pop("invite"), client=client_address(request), **options)
    return Status(201, _game(request, table.game.pk))


@api.get("/games/{slug:game_id}", response={200: shapes.Game, _ERRORS: shapes.Error}, operation_id="read_game")
def read_game(request: Call, game_id: str) -> dict[str, Any]:
    """The table as your seat sees it, and your legal moves."""
    _count(request)
    return _game(request, game_id)


@api.post("/games/{slug:game_id}/join", response={200: shapes.Game, _ERRORS: shapes.Error}, operation_id="join_game")
def join_game(request: Call, game_id: str) -> dict[str, Any]:
    """Accept an invitation, or take a free seat. Safe to repeat."""
    _count(request)
    try:
        seating.join(game_id, request.auth)
    except Game.DoesNotExist:
        raise Http404 from None
    return _game(request, game_id)


@api.post("/games/{slug:game_id}/moves", response={200: shapes.Game, _ERRORS: shapes.Error}, operation_id="move")
def move(request: Call, game_id: str, wish: shapes.NewMove) -> dict[str, Any]:
    """Move at the position that you saw. The same move at the same position plays once, and answers 200 again."""
    try:
        moves.move(_seat(request, game_id), wish.move, wish.position, Move.Source.API)
    except (Declined, Http404) as problem:
        _count(request)  # a legal move is never limited
        if not (isinstance(problem, Declined) and problem.code == "already_played"):
            raise
    return _game(request, game_id)


def _count(request: Call) -> None:
    if not REQUESTS.allows(request.auth.pk):
        raise Declined(_("You can make {most} requests a minute.", most=REQUESTS.most), code="rate_limited")


def _seat(request: Call, game_id: str) -> Seat:
    seat = request.auth.seats.filter(game_id=game_id).first()
    if seat is None:
        raise Http404
    return seat


def _game(request: Call, game_id: str) -> dict[str, Any]:
    seat, table = _seat(request, game_id), table_of(game_id)
    return presenting.whole(table, table.seat(seat.pk))
