"""Says how near each player is to a city or a trading post, for the templates in `templates/mail/modules/`."""

from typing import NamedTuple

from games.engine import Demand
from games.play.board import Board, ShownObjective, ShownSeat
from games.text import _, gem_name, join_list
from games.text.modules import words_for


class Progress(NamedTuple):
    """What one player lacks of one objective."""

    lack: Demand
    nearest: tuple[int, ...]  # the colours for which `lack.other` holds, if that is only one or two
    sentence: str


def progress(objective: ShownObjective, seat: ShownSeat, board: Board, name: str) -> Progress:
    """Return a seat's progress. The sentence calls the reader "you", and anyone else `name`."""
    lack, demand = objective.lacks[seat.number], objective.demand
    if seat.number in objective.met_by:
        return Progress(lack, (), _("You have it.") if seat.is_viewer else _("{name} has it.", name=name))
    colours = demand.other_colours(seat.hand) if lack.other else []
    nearest = tuple(colours) if len(colours) <= 2 else ()
    lacking = words_for(board.view.rules).demand(lack, any(demand.bonuses))
    if seat.is_viewer:
        sentence = _("You lack {tokens}.", tokens=lacking)
    else:
        sentence = _("{name} lacks {things}.", name=name, things=lacking)
    if nearest:
        sentence += " " + _("Nearest colour: {gems}.", gems=join_list(map(gem_name, nearest), either=True))
    return Progress(lack, nearest, sentence)


def holders(objective: ShownObjective, board: Board, names: list[str]) -> str:
    """Name the rivals still in the game who hold an objective, or return "" if none does."""
    seats = [board.seats[number] for number in objective.met_by]
    rivals = [names[seat.number] for seat in seats if not seat.is_viewer and not seat.hand.out]
    return _("Held by {names}.", names=join_list(rivals)) if rivals else ""
