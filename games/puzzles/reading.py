"""Reads the move in a reply to a puzzle. Only a clear and legal move is an answer, so a slip costs nothing."""

from collections.abc import Sequence

from games.engine import Move, View
from games.engine.parsing import try_parse
from games.play.read_moves import legal_move
from games.reader.choosing import choices_numbered, move_picked_by_words
from games.reader.intent import Intent
from games.reader.moves.outcomes import Ask, Play, Reading, Reason
from games.reader.moves.reading import read_move
from games.text import command_word

_MAX_UNCERTAIN_LINES = 5


def read_answer(intent: Intent, view: View, offers: Sequence[str]) -> Move | None:
    """Return the reply's move, in canonical form, or None if it has none. Raises Declined, with offers, if unclear.

    `offers` are those of our question, if the reply answers one.
    """
    offered = [move for offer in offers if (move := try_parse(offer))]
    reading = _picked_by_words(intent, offered) or _read(intent, view) or _picked_by_answer(intent, offered)
    if reading is None or (isinstance(reading, Ask) and reading.in_passing and intent.commands):
        return None
    return legal_move(reading, view)


def _read(intent: Intent, view: View) -> Reading:
    if intent.answer and intent.answer.number and len(intent.prose) == 1 and not intent.answer.rest:
        return None  # a number alone picks an offer
    reading = read_move(intent.lines, view, ())
    opens_with_no = intent.answer is not None and intent.answer.word == "no"
    against = [
        name for name in ("cancel", "decline", "no") if intent.has(name) and not (name == "no" and opens_with_no)
    ]
    if isinstance(reading, Play) and against:
        return Ask(Reason.DOUBT, command_word(against[0]), (reading.move,))
    for line in () if reading else intent.uncertain_lines[:_MAX_UNCERTAIN_LINES]:
        if isinstance(quoted := read_move([line], view, ()), Play):
            return Ask(Reason.MAY_BE_QUOTED, line, (quoted.move,))
    return reading


def _picked_by_words(intent: Intent, offered: list[Move]) -> Play | None:
    move = move_picked_by_words(intent.prose[0], offered) if len(intent.prose) == 1 and not intent.answer else None
    return Play(move) if move else None


def _picked_by_answer(intent: Intent, offered: list[Move]) -> Play | None:
    answer = intent.answer
    if answer is None or answer.word == "no" or intent.retracted or intent.has("no", "cancel", "decline"):
        return None
    picks = choices_numbered(answer.number, offered) if answer.number else list(range(len(offered)))
    return Play(offered[picks[0]]) if len(picks) == 1 else None
