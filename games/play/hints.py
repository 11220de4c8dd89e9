"""Gives hints: the move that the medium bot would play. The search is a separate step, so that it holds no lock."""

from typing import NamedTuple

from games import bots
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.core.locks import lock_game
from games.engine import Move
from games.models import Remark, Seat
from games.text import _, command_word

from .chat import add_remark
from .moves import require_playing


class Hint(NamedTuple):
    position: int
    move: Move


def work_out_hint(seat: Seat) -> Hint | None:
    """Search for a move, or return None if the seat may have no hint now. Call this outside any transaction."""
    loaded = load_game(seat.game_id)
    game = loaded.game
    if not game.hints or game.mover != seat.number:
        return None
    return Hint(game.position, bots.choose(loaded.history.view(seat.number), "medium", seed=game.position))


def give_hint(seat: Seat, hint: Hint | None) -> Move:
    """Check that the hint still holds, tell the table that the seat asked, and return its move."""
    with lock_game(seat.game_id) as loaded:
        game = loaded.game
        require_playing(loaded, seat)
        if not game.hints:
            raise Declined(_("This game does not allow hints."))
        if game.mover != seat.number:
            raise Declined(_("A hint is for your own turn."))
        if hint is None or hint.position != game.position:
            raise Declined(_("The table has changed since you asked for a hint. Ask again."), [command_word("hint")])
        if not seat.remarks.filter(kind=Remark.Kind.HINT, position=game.position).exists():
            add_remark(loaded, seat, Remark.Kind.HINT)
    return hint.move
