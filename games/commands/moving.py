"""Decides which move a text asks for, and words the receipt for it."""

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.engine import Refusal
from games.models import Seat
from games.reader.find_commands import MAX_COMMANDS
from games.reader.intent import Intent, read_intent
from games.text import _, move_command

from .command_table import COMMANDS, SYNTAX
from .submission import Submission


def pick_move(submission: Submission, intent: Intent) -> str:
    """Return the line to play. Raises Declined if it is not clear that the player wants exactly that move."""
    if intent.too_many:
        raise Declined(
            _("That mail has more than {most} lines that look like commands, so none was followed.", most=MAX_COMMANDS)
        )
    lines = [*intent.moves.values(), *dict.fromkeys(intent.attempts)]
    if len(lines) > 1 and (intent.attempts or not _are_one_move(submission.seat, lines)):
        message = _("Your mail holds more than one move, so none was played. Send just one.")
        raise Declined(message, [move_command(move) for move in list(intent.moves)[:4]], "two_moves")
    if any(COMMANDS[line.name].excludes_move for line in intent.commands):
        raise Declined(_("A move is not played from a mail that also undoes or resigns. Send it alone."))
    return lines[0]


def _are_one_move(seat: Seat, lines: list[str]) -> bool:
    """Return whether all the lines are the same legal move here, as "buy 17" and "buy 17 pay red red" may be."""
    history = load_game(seat.game_id).history
    try:
        return len({history.check(line) for line in lines}) == 1
    except Refusal:
        return False


def add_receipt(submission: Submission) -> None:
    """Begin the answer to a mail with the move that was played, if the player is to be told of it."""
    answer = submission.answer
    if answer.moved and (submission.player.receipts or answer.sentences):
        answer.sentences.insert(0, _("Your move was played."))


def ends_in_a_move(chat: str) -> bool:
    """Return whether a chat message's last words are a move, which the player may have meant to play."""
    last = chat.split()[-8:]
    return any(read_intent([" ".join(last[start:])], SYNTAX).moves for start in range(1, len(last)))
