"""Gives `yes` and `no` their meaning after the question of a resignation or of a rival's undo."""

from games.core.loaded_game import load_game
from games.notices import kinds
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent

from .submission import Submission

_YES, _NO = ("yes", "confirm", "accept"), ("no", "decline")


def resolve_yes_or_no(submission: Submission, intent: Intent) -> list[CommandLine]:
    """Return the commands, with each yes or no replaced by its meaning where a question is open."""
    says_yes, says_no = intent.has(*_YES), intent.has(*_NO)
    if says_yes == says_no or intent.tries_to_move:
        return intent.commands
    if submission.confirms_resignation:
        submission.confirms_resignation = not (intent.retracted and intent.has("yes"))  # if not, we ask again
        meaning = "confirm resign" if says_yes else "board"
    elif _answers_an_undo(submission, intent) and not (says_yes and intent.taken_back):
        meaning = "agree" if says_yes else "disagree"
    else:
        return intent.commands
    return list(dict.fromkeys(CommandLine(meaning) if line.name in _YES + _NO else line for line in intent.commands))


def awaits_consent(submission: Submission) -> bool:
    """Return whether a rival's request for an undo waits for this seat's answer."""
    consent = load_game(submission.seat.game_id).game.undo_consent
    return bool(consent) and submission.seat.number not in consent


def _answers_an_undo(submission: Submission, intent: Intent) -> bool:
    # "ok thanks" may answer any mail, so it counts only in a reply to a question.
    is_casual = intent.answer is not None and intent.answer.is_casual
    was_asked = isinstance(submission.replies_to, kinds.UndoRequest | kinds.Refusal)
    return (was_asked or not is_casual) and awaits_consent(submission)
