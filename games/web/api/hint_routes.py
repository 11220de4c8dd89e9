"""The API's endpoint for hints. Clients see its docstring in openapi.json."""

from typing import Any

from django.http import Http404
from ninja import Field, Router, Schema

from games.play import hints

from .access import AuthenticatedRequest, count_request
from .errors import or_error

router = Router()


class Hint(Schema):
    position: int = Field(description="Send this with the move")
    move: str
    reason: str = Field(description="A sentence or two, in your language")


@router.post("/games/{slug:game_id}/hint", response=or_error(Hint), operation_id="hint")
def hint(request: AuthenticatedRequest, game_id: str) -> dict[str, Any]:
    """A bot's move for your turn, and why. It plays nothing. Other people at the table see that you asked."""
    count_request(request)
    seat = request.auth.seats.filter(game_id=game_id).first()
    if seat is None:
        raise Http404
    found = hints.work_out_hint(seat)
    given = hints.give_hint(seat, found)
    assert found
    return {"position": found.position, "move": str(given.move), "reason": given.reason}
