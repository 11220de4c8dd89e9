"""Lets a player resign from a game, after they have confirmed it."""

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame, load_game
from games.core.locks import lock_game
from games.engine import Move, Resign
from games.models import Seat
from games.text import _, command_word

from .moves import PLAYER_SOURCES, require_playing
from .turns import apply_entry


def ask_to_confirm(seat: Seat) -> str:
    """Return the question that asks the player to confirm. Raises Declined if they are not playing."""
    loaded = load_game(seat.game_id)
    require_playing(loaded, seat)
    return question()


def question() -> str:
    return _("Do you really want to resign? It cannot be undone. If you do not, just play on.")


def resign(seat: Seat, position: int, source: str) -> str:
    """Resign the seat, unless the player has moved since they were asked to confirm at `position`.

    Return the receipt, or "" if the game ends, since the result mail then follows.
    """
    with lock_game(seat.game_id) as loaded:
        require_playing(loaded, seat)
        if _has_moved_since(loaded, seat, position):
            raise Declined(
                _("You have played on since you were asked, so you have not resigned."), [command_word("resign")]
            )
        Seat.objects.filter(pk=seat.pk).update(plan=[])
        apply_entry(loaded, Resign(seat.number), source)
    if loaded.state.over:
        return ""
    player = loaded.seat(seat.pk).player
    if player and player.email and player.reachable:
        return _("You have resigned. The others play on, and you will get the result.")
    return _("You have resigned. The others play on.")


def _has_moved_since(loaded: LoadedGame, seat: Seat, position: int) -> bool:
    history, sources = loaded.stored
    return any(
        isinstance(history.entries[at], Move) and sources[at] in PLAYER_SOURCES and history.actor(at + 1) == seat.number
        for at in range(max(position, 0), history.position)
    )
