"""Gives a short answer, such as `yes`, the meaning that it has after our question."""

from games.core.loaded_game import load_game
from games.reader.command_lines import CommandLine
from games.reader.intent import Intent

from .submission import Submission


def interpret(submission: Submission, intent: Intent) -> Intent:
    """Return what the text means for this seat. Call it once, before anything looks at the commands."""
    return intent


def resolve_yes_or_no(submission: Submission, intent: Intent) -> list[CommandLine]:
    """Return the commands, with "yes", "no" or "confirm" replaced by its meaning where a question is open."""
    asked_to_resign, meanings = submission.confirms_resignation, {}
    if intent.retracted and intent.has("yes"):
        submission.confirms_resignation = False  # so we ask again
    if submission.confirms_resignation:
        meanings["confirm"] = "confirm resign"
    if intent.has("yes", "no") and len(intent.commands) == 1 and not intent.tries_to_move:
        if asked_to_resign:
            meanings |= {"yes": "confirm resign", "no": "board"}
        elif load_game(submission.seat.game_id).game.undo_consent:
            meanings |= {"yes": "agree", "no": "disagree"}
    return [line._replace(name=meanings.get(line.name, line.name)) for line in intent.commands]
