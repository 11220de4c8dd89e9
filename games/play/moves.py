"""Plays a move that a player sent by mail, page or API, or says why it cannot be played."""

from contextlib import suppress

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.engine import Move as EngineMove
from games.engine import Refusal, parse, spell
from games.models import Move, Seat
from games.text import _, command_word, move_command
from games.text.commands import plan_command
from games.text.refusals import explain, offers

from .stand_in import mark_present
from .turns import apply_entry

PLAYER_SOURCES = (Move.Source.MAIL, Move.Source.WEB, Move.Source.API)  # moves that the player sent themselves


def play_move(seat: Seat, text: str, position: int, source: str) -> LoadedGame:
    """Play `text` for a seat that saw the table at `position`, or raise Declined.

    Its code is "already_played" if this same move was played at that position, and otherwise "late", "not_your_turn",
    "game_over", "not_playing" or the engine's cause.
    """
    with lock_game(seat.game_id) as loaded:
        seat = loaded.seat(seat.pk)
        if position != loaded.game.position or loaded.mover is not seat:
            raise _out_of_turn_error(loaded, seat, text, position)
        try:
            entry = loaded.history.check(text)
        except Refusal as refusal:
            raise Declined(explain(refusal), offers(refusal), refusal.cause) from None
        mark_present(seat)
        apply_entry(loaded, entry, source)
    return loaded


def require_playing(loaded: LoadedGame, seat: Seat) -> None:
    """Raise Declined unless the game is running and the seat is still in it."""
    if loaded.game.started_at is None:
        raise Declined(_("The game has not begun."), code="not_playing")
    if loaded.state.over:
        raise Declined(_("The game is over."), [command_word("rematch")], "game_over")
    if loaded.state.hands[seat.number].out:
        raise Declined(_("You have left this game."), code="not_playing")


def last_moved_from(loaded: LoadedGame, seat: Seat) -> int:
    """Return the position at which the player last sent a move themselves, or 0 if they never have."""
    history, sources = loaded.stored
    numbers = range(history.position, 0, -1)
    own_moves = (
        n for n in numbers if sources[n - 1] in PLAYER_SOURCES and isinstance(history.entries[n - 1], EngineMove)
    )
    return next((number - 1 for number in own_moves if history.actor(number) == seat.number), 0)


def _out_of_turn_error(loaded: LoadedGame, seat: Seat, text: str, position: int) -> Declined:
    """Return the Declined for a move that is late, repeated or out of turn, with what to send instead."""
    history = loaded.history if loaded.game.started_at else None
    if history and 0 <= position < history.position and history.actor(position + 1) == seat.number:
        with suppress(Refusal):
            if history.until(position).check(text) == history.entries[position]:
                return Declined(
                    _("That move has been played already, and was not played twice."), code="already_played"
                )
    require_playing(loaded, seat)
    choices: list[str] = []
    with suppress(Refusal):
        choices = [spell(parse(text))]
    if loaded.mover is seat:
        message = _("That move was for an earlier turn, so it was not played. It is your turn now, at this table.")
        with suppress(Refusal):
            return Declined(message, [move_command(loaded.history.check(text))], "late")
        return Declined(message, code="late")
    message = _("It is {name}'s turn, so your move was not played.", name=loaded.names[loaded.state.mover])
    if choices:
        message += " " + _("Send it as a plan, and it plays when your turn comes.")
    return Declined(message, [plan_command([choices])] if choices else [], "not_your_turn")
