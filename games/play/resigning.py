"""Leaving a game."""

from games.declined import Declined
from games.engine import Move, Resign
from games.models import Seat
from games.tables import Table, locked, table_of
from games.wording import _, words

from .moves import BY_HAND, require_playing
from .turns import enter


def ask_to_confirm(seat: Seat) -> str:
    table = table_of(seat.game_id)
    require_playing(table, seat)
    return _("Do you really want to resign? It cannot be undone. If you do not, just play on.")


def resign(seat: Seat, position: int, source: str) -> str:
    """Resign, as confirmed at `position`. Returns the receipt; none where the result mail follows."""
    with locked(seat.game_id) as table:
        require_playing(table, seat)
        if _played_on(table, seat, position):
            raise Declined(_("You have played on since you were asked, so you have not resigned."), [words("resign")])
        Seat.objects.filter(pk=seat.pk).update(plan=[])
        enter(table, Resign(seat.number), source)
    return "" if table.state.over else _("You have resigned. The others play on, and you will get the result.")


def _played_on(table: Table, seat: Seat, position: int) -> bool:
    history, sources = table.played
    return any(
        isinstance(history.entries[at], Move) and sources[at] in BY_HAND and history.actor(at + 1) == seat.number
        for at in range(max(position, 0), history.position)
    )
