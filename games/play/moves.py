"""Plays a move that a player sent by mail, page or API, or says why it cannot be played."""

from contextlib import suppress

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.engine import Move as EngineMove
from games.engine import Refusal, parse
from games.models import Move, Seat
from games.text import _
from games.text.refusals import explain, offers

from .out_of_turn import not_playing_error, out_of_turn_error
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
            raise _repeated_or_out_of_turn(loaded, seat, text, position)
        try:
            entry = loaded.history.check(text)
        except Refusal as refusal:
            raise Declined(explain(refusal), offers(refusal), refusal.cause) from None
        mark_present(seat)
        apply_entry(loaded, entry, source)
    return loaded


def require_playing(loaded: LoadedGame, seat: Seat) -> None:
    """Raise Declined unless the game is running and the seat is still in it."""
    if error := not_playing_error(loaded, seat):
        raise error


def last_moved_from(loaded: LoadedGame, seat: Seat) -> int:
    """Return the position at which the player last sent a move themselves, or 0 if they never have."""
    history, sources = loaded.stored
    numbers = range(history.position, 0, -1)
    own_moves = (
        n for n in numbers if sources[n - 1] in PLAYER_SOURCES and isinstance(history.entries[n - 1], EngineMove)
    )
    return next((number - 1 for number in own_moves if history.actor(number) == seat.number), 0)


def _repeated_or_out_of_turn(loaded: LoadedGame, seat: Seat, text: str, position: int) -> Declined:
    """Return the Declined for a move that is late, repeated or out of turn, with what to send instead."""
    history = loaded.history if loaded.game.started_at else None
    if history and 0 <= position < history.position and history.actor(position + 1) == seat.number:
        with suppress(Refusal):
            if history.until(position).check(text) == history.entries[position]:
                return Declined(
                    _("That move has been played already, and was not played twice."), code="already_played"
                )
    try:
        meant: tuple[EngineMove, ...] = (parse(text),)
    except Refusal as refusal:
        meant = refusal.guesses
    return out_of_turn_error(loaded, seat, meant, position)
