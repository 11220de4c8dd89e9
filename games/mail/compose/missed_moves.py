"""Finds the moves that no mail has told a player of, as when their plan or the stand-in has moved for them since."""

from games.core import links
from games.core.loaded_game import LoadedGame
from games.engine import Move as EngineMove
from games.engine.events import event
from games.models import Move, OutgoingMail, Seat
from games.notices import kinds
from games.play.moves import PLAYER_SOURCES
from games.text import _
from games.text.events import describe, in_short

MAX_IN_FULL = 8  # more get only their headlines
MAX_MISSED = 300
_KINDS_WITH_MOVES = [each.kind for each in (kinds.Turn, kinds.Receipt, kinds.Timeout, kinds.Undone, kinds.Board)]


def missed_moves(loaded: LoadedGame, seat: Seat, position: int, last: int, names: list[str]) -> list[str]:
    """Return lines for the untold entries up to number `last`, for a mail that shows the table at `position`."""
    told = _last_entry_known(loaded, seat, position)
    if told < last:  # rare, so most mails need no query
        told = _last_entry_mailed(seat, told, position)
    if told >= last:
        return []
    first, history = max(told, last - MAX_MISSED) + 1, loaded.history.until(position)
    word = describe if last - told <= MAX_IN_FULL else in_short
    lines = [
        word(event(history, number, seat.number), names, loaded.by_stand_in(number))
        for number in range(first, last + 1)
    ]
    if first > told + 1:
        link = links.in_language(links.game(loaded.game.pk))
        lines.insert(0, _("These are the latest moves. All of them are at {link}", link=link))
    return lines


def _last_entry_known(loaded: LoadedGame, seat: Seat, position: int) -> int:
    """Return the number of the last move that the player sent after seeing the table, or that was imported, or 0."""
    history, sources = loaded.stored
    for number in range(position, 0, -1):
        source, is_move = sources[number - 1], isinstance(history.entries[number - 1], EngineMove)
        if source == Move.Source.IMPORT or (
            source in PLAYER_SOURCES and is_move and history.actor(number) == seat.number
        ):
            return number
    return 0


def _last_entry_mailed(seat: Seat, known: int, position: int) -> int:
    """Return the position of the last mail that has gone out since `known`, before any that has failed.

    A mail may be reported as failed after a later one has left out its moves.
    """
    rows = seat.mails.filter(channel=OutgoingMail.Channel.MAIL, kind__in=_KINDS_WITH_MOVES)
    rows = rows.filter(position__gt=known, position__lte=position)
    for at, state in rows.order_by("position", "state").values_list("position", "state"):
        if state == OutgoingMail.State.FAILED:
            break
        if state == OutgoingMail.State.SENT:
            known = at
    return known
