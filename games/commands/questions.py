"""Gives a text its meaning for one seat: as the answer to our question, or else as a move in own words."""

from dataclasses import replace

from games.reader.intent import Intent
from games.reader.moves.outcomes import Ask, Play, Reason
from games.text import command_word

from .choices import offers_replied_to, pick_offer
from .moving import is_to_move, read_for_seat
from .submission import Submission

_MAX_UNCERTAIN_LINES = 5


def interpret(submission: Submission, intent: Intent) -> Intent:
    """Return what the text means for this seat. Call it once, before anything looks at the commands."""
    if offers_replied_to(submission) and (picked := pick_offer(submission, intent)) is not None:
        return picked
    if submission.seat.game.started_at is None:
        return intent
    move = read_for_seat(submission, intent.lines)
    if isinstance(move, Ask) and move.in_passing and (intent.commands or not is_to_move(submission)):
        move = None  # "undo, I should have bought 17" asks for an undo
    if isinstance(move, Play) and (word := _word_against_it(intent)):
        move = Ask(Reason.DOUBT, word, (move.move,))
        intent = replace(intent, commands=[line for line in intent.commands if line.name not in ("no", "cancel")])
    return intent.with_move(move or _uncertain_move(submission, intent))


def _word_against_it(intent: Intent) -> str:
    """Return a line such as "no" or "cancel" that stands under the move, and so was taken for a command."""
    opens_with_no = intent.answer is not None and intent.answer.word == "no"
    names = ("cancel", "decline") if opens_with_no else ("cancel", "decline", "no")
    return next((command_word(name) for name in names if intent.has(name)), "")


def _uncertain_move(submission: Submission, intent: Intent) -> Ask | None:
    for line in intent.uncertain_lines[:_MAX_UNCERTAIN_LINES]:
        if isinstance(move := read_for_seat(submission, [line]), Play):
            return Ask(Reason.MAY_BE_QUOTED, line, (move.move,))
    return None
