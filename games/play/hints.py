"""Gives hints: a bot's move and the reason for it. The search is a separate step, so that it holds no lock."""

from functools import lru_cache
from typing import NamedTuple

from games.bots.hints import Suggestion, master_suggestion, quick_suggestion
from games.bots.lesson.advice import advise
from games.core.declined import Declined
from games.core.loaded_game import LoadedGame, load_game
from games.core.locks import lock_game
from games.core.thinking_time import Busy, think
from games.engine import Move, View
from games.models import Game, Player, Remark, Seat
from games.text import _, command_word
from games.text.purposes import why

from .chat import add_remark
from .moves import require_playing


class Hint(NamedTuple):
    position: int
    suggestion: Suggestion


class GivenHint(NamedTuple):
    move: Move
    reason: str
    has_witnesses: bool  # other people play, who see that the seat asked


def allows_hints(game: Game, seats: list[Seat] | None = None) -> bool:
    """An unrated game against bots only always has hints. Among people, the host has chosen."""
    return not game.rated and (game.hints or _is_against_bots(game, seats or list(game.seats.all())))


def work_out_hint(seat: Seat) -> Hint | None:
    """Search for a move, or return None if the seat may have no hint now. Call this outside any transaction."""
    loaded = load_game(seat.game_id)
    game = loaded.game
    if not allows_hints(game, loaded.seats) or game.mover != seat.number:
        return None
    view = loaded.history.view(seat.number)
    if game.guided:  # a bot's move could contradict the lesson
        advice = advise(view)
        return Hint(game.position, Suggestion(advice.move, advice.purpose))
    return Hint(game.position, _suggestion(game.pk, view, seat.player))


def give_hint(seat: Seat, hint: Hint | None) -> GivenHint:
    """Check that the hint still holds, tell the table that the seat asked, and return the hint in words."""
    with lock_game(seat.game_id) as loaded:
        game = loaded.game
        require_playing(loaded, seat)
        if not allows_hints(game, loaded.seats):
            raise Declined(_refusal(loaded), code="no_hints")
        if game.mover != seat.number:
            raise Declined(_("A hint is for your own turn."), code="not_your_turn")
        if hint is None or hint.position != game.position:
            message = _("The table has changed since you asked for a hint. Ask again.")
            raise Declined(message, [command_word("hint")], "late")
        if not seat.remarks.filter(kind=Remark.Kind.HINT, position=game.position).exists():
            add_remark(loaded, seat, Remark.Kind.HINT)
    return GivenHint(hint.suggestion.move, why(hint.suggestion, loaded.names), not _is_against_bots(game, loaded.seats))


@lru_cache(maxsize=256)
def _suggestion(_game_id: str, view: View, player: Player | None) -> Suggestion:
    """Cached for each game, so that asking again costs no search and gives the same move, whichever bot chose it."""
    try:
        return think(master_suggestion, view, player=player)
    except Busy:
        return quick_suggestion(view)


def _is_against_bots(game: Game, seats: list[Seat]) -> bool:
    return sum(bool(seat.bot) for seat in seats) == game.size - 1 > 0


def _refusal(loaded: LoadedGame) -> str:
    return _("A rated game has no hints.") if loaded.game.rated else _("This game does not allow hints.")
