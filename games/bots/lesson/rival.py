"""The lesson's rival. It needs no search, so that it can answer in the transaction of the learner's move."""

from games.engine import Entry, Move, Pass, Undo, View
from games.engine.prices import shortfall
from games.engine.state import EMPTY

from ..greedy import greedy_move
from . import script

VERSION = "lesson 1"


def rival_move(view: View) -> Move:
    """Play the prepared move. Away from the prepared game, play greedily but leave the learner's cards alone."""
    if move := script.prepared_move(view):
        return move
    learner, prepared = view.hands[script.LEARNER], script.prepared_game().state.hands[script.LEARNER]
    others = tuple(
        card if card and card not in prepared.cards and shortfall(learner, card, view.rules) else EMPTY
        for card in view.table
    )
    move = greedy_move(View(view._replace(table=others)))
    return greedy_move(view) if isinstance(move, Pass) else move


def skip_to_ending(view: View) -> list[Entry]:
    """Return the entries from the rival's turn to the prepared ending. Another opening is taken back first."""
    position = script.prepared_position(view)
    skipped = script.prepared_game().entries[position or 0 : script.ENDING_STARTS_AT]
    return [Undo(0), *skipped] if position is None else list(skipped)
