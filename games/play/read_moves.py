"""Turns what was read from a text into a legal move, for a position that is no running game's, such as a puzzle."""

from games.core.declined import Declined
from games.engine import Move, Refusal, View, play
from games.engine.rules import canonical
from games.reader.moves.offers import legal_offers
from games.reader.moves.outcomes import Ask, Play
from games.text import move_command
from games.text.questions import explain_question
from games.text.refusals import explain


def legal_move(reading: Play | Ask, view: View) -> Move:
    """Return the move in canonical form. Raises Declined, with offers, if it is unclear or illegal."""
    if isinstance(reading, Ask):
        raise Declined(explain_question(reading), _offers(reading.meant, view))
    try:
        play(view, reading.move)
    except Refusal as refusal:
        raise Declined(explain(refusal), _offers((reading.move,), view)) from None
    return canonical(view, reading.move)


def _offers(meant: tuple[Move, ...], view: View) -> list[str]:
    return [move_command(move) for move in legal_offers(meant, view).moves]
