"""Answers a reply to a puzzle's mail that asks how puzzles work, or holds nothing to act on."""

from django.utils import timezone

from games.core.declined import Declined
from games.models import MailedPuzzle, Player
from games.puzzles import streaks, wording
from games.reader.intent import Intent
from games.text import _, command_word

from .new_games import offer_lesson
from .submission import Answer


def explain_puzzles(answer: Answer, player: Player, mailed: MailedPuzzle | None, intent: Intent) -> None:
    """Say how to answer, and offer the lesson, since a puzzle's reader may never have played."""
    answer.headline = _("How to answer")
    if intent.has("hint"):
        answer.add(_("A puzzle has no hints."))
    answer.sentences += [*wording.how_to_answer(), _streak(player)]
    if mailed and not mailed.answered_at:
        answer.offers.append(command_word("solution"))
    offer_lesson(answer)


def refuse_no_command(answer: Answer, player: Player, mailed: MailedPuzzle | None, intent: Intent) -> None:
    """`mailed` is the puzzle that the reply is about, if the site still has it."""
    if mailed is None and intent.tries_to_move:
        declined = no_puzzle()
    elif mailed is None:
        message = _("We found no command in your mail, so nothing has changed. Nobody else has seen it.")
        declined = Declined(message, [command_word("puzzles"), command_word("stop puzzles")])
    elif mailed.answered_at:
        declined = Declined(_("You have answered this puzzle already, so nothing has changed."))
    elif not (mailed.outcome or streaks.is_open(mailed, timezone.now())):
        message = _("We found no move in your mail. This puzzle no longer counts, but you can still answer it.")
        declined = Declined(message, [command_word("solution"), command_word("stop puzzles")])
    else:
        message = _("We found no move in your mail, so the puzzle is still open. Reply with one move, as in a game.")
        declined = Declined(message, [command_word("solution"), command_word("stop puzzles")])
    answer.refuse(declined)
    if mailed:
        answer.add(_streak(player))


def no_puzzle() -> Declined:
    return Declined(_("The mail that you answered leads to no puzzle that the site still has. Reply to your newest."))


def _streak(player: Player) -> str:
    return wording.streak(streaks.streak_of(player, timezone.now()))
