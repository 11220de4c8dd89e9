"""A player's own move."""

from contextlib import suppress

from games.declined import Declined
from games.engine import Move as EngineMove
from games.engine import Refusal, parse, spell
from games.models import Move, Seat
from games.tables import Table, locked
from games.wording import _, command, words
from games.wording.commands import plan_command
from games.wording.refusals import explain, offers

from .turns import enter, mark_present

BY_HAND = (Move.Source.MAIL, Move.Source.WEB, Move.Source.API)


def move(seat: Seat, text: str, position: int, source: str) -> Table:
    """Play `text` for a seat that saw the table at `position`.

    Declined's code is "already_played" where this very move was played there, and otherwise "late",
    "not_your_turn", "game_over", "not_playing" or the engine's cause.
    """
    with locked(seat.game_id) as table:
        seat = table.seat(seat.pk)
        if position != table.game.position or table.mover is not seat:
            raise _out_of_turn(table, seat, text, position)
        try:
            entry = table.history.check(text)
        except Refusal as refusal:
            raise Declined(explain(refusal), offers(refusal), refusal.cause) from None
        mark_present(seat)
        enter(table, entry, source)
    return table


def require_playing(table: Table, seat: Seat) -> None:
    if table.game.started_at is None:
        raise Declined(_("The game has not begun."), code="not_playing")
    if table.state.over:
        raise Declined(_("The game is over."), [words("rematch")], "game_over")
    if table.state.hands[seat.number].out:
        raise Declined(_("You have left this game."), code="not_playing")


def last_moved_from(table: Table, seat: Seat) -> int:
    """The position from which the owner last moved by hand; 0 if they never have."""
    history, sources = table.played
    numbers = range(history.position, 0, -1)
    own = (n for n in numbers if sources[n - 1] in BY_HAND and isinstance(history.entries[n - 1], EngineMove))
    return next((number - 1 for number in own if history.actor(number) == seat.number), 0)


def _out_of_turn(table: Table, seat: Seat, text: str, position: int) -> Declined:
    history = table.history if table.game.started_at else None
    if history and 0 <= position < history.position and history.actor(position + 1) == seat.number:
        with suppress(Refusal):
            if history.until(position).check(text) == history.entries[position]:
                return Declined(
                    _("That move has been played already, and was not played twice."), code="already_played"
                )
    require_playing(table, seat)
    same: list[str] = []
    with suppress(Refusal):
        same = [spell(parse(text))]
    if table.mover is seat:
        message = _("That move was for an earlier turn, so it was not played. It is your turn now, at this table.")
        with suppress(Refusal):
            return Declined(message, [command(table.history.check(text))], "late")
        return Declined(message, code="late")
    waiting = _("It is {name}'s turn, so your move was not played.", name=table.names[table.state.mover])
    if same:
        waiting += " " + _("Send it as a plan, and it plays when your turn comes.")
    return Declined(waiting, [plan_command([same])] if same else [], "not_your_turn")
