"""The handlers of the commands that act on a game or a vacation. Each calls one function and adds to the answer."""

from django.utils import timezone

from games.core.declined import Declined
from games.lobby import blocking
from games.lobby.rematch import ask_rematch
from games.models import Move
from games.play import chat, hints, moves, nudges, plans, resignation, undo, vacations
from games.reader.intent import TEACH_ME
from games.text import _, command_word, move_command

from .new_games import offer_lesson
from .submission import AnySubmission, Submission
from .vacation_dates import read_vacation


def move(submission: Submission, text: str) -> None:
    moves.play_move(submission.seat, text, submission.position, submission.source)
    submission.answer.moved = True


def show_table(submission: Submission, _argument: str) -> None:
    submission.answer.table = True


def show_guide(submission: Submission, argument: str) -> None:
    """Someone who asks to be taught is also offered the lesson. It is a further game, so it does not begin unasked."""
    submission.answer.guide = submission.answer.table = True
    if argument == TEACH_ME.argument and submission.by_mail and not submission.seat.game.guided:
        offer_lesson(submission.answer)


def say(submission: Submission, text: str) -> None:
    chat.say(submission.seat, text, submission.remarks_seen)


def set_plan(submission: Submission, text: str) -> None:
    submission.answer.add(
        plans.set_plan(submission.seat, text, submission.position, exact_position=submission.source == Move.Source.WEB)
    )


def refuse_plan_in_chat(_submission: Submission, _argument: str) -> None:
    raise Declined(_("Your plan stood inside your chat, so neither was taken. Leave an empty line between the two."))


def show_plan(submission: Submission, _argument: str) -> None:
    submission.answer.add(plans.show_plan(submission.seat))


def cancel_plan(submission: Submission, _argument: str) -> None:
    submission.answer.add(plans.cancel_plan(submission.seat))


def ask_undo(submission: Submission, _argument: str) -> None:
    submission.answer.add(undo.ask_undo(submission.seat, submission.position, submission.source))


def agree_to_undo(submission: Submission, _argument: str) -> None:
    submission.answer.add(undo.answer_undo(submission.seat, submission.position, True, submission.source))


def refuse_undo(submission: Submission, _argument: str) -> None:
    submission.answer.add(undo.answer_undo(submission.seat, submission.position, False, submission.source))


def resign(submission: Submission, _argument: str) -> None:
    """Resign if this answers our question, and otherwise ask it."""
    if submission.confirms_resignation:
        submission.answer.add(resignation.resign(submission.seat, submission.position, submission.source))
    else:
        submission.answer.add(resignation.ask_to_confirm(submission.seat))
        submission.answer.offers.append(command_word("confirm resign"))
        submission.answer.asks_to_resign = True


def rematch(submission: Submission, _argument: str) -> None:
    submission.answer.add(ask_rematch(submission.seat, submission.by_link))
    submission.answer.rematch = True


def nudge(submission: Submission, _argument: str) -> None:
    submission.answer.add(nudges.nudge(submission.seat))


def prepare_hint(submission: Submission) -> None:
    submission.hint = hints.work_out_hint(submission.seat)


def hint(submission: Submission, _argument: str) -> None:
    given = hints.give_hint(submission.seat, submission.hint)
    command = move_command(given.move)
    witnesses = [_("The table sees that you asked.")] if given.has_witnesses else []
    submission.answer.add(" ".join([_("A bot would play “{move}”.", move=command), given.reason, *witnesses]))
    submission.answer.headline = _("Your hint")
    submission.answer.offers.append(command)


def start_vacation(submission: AnySubmission, text: str) -> None:
    vacation = read_vacation(text, timezone.now(), submission.player.zone)
    submission.answer.add(vacations.start_vacation(submission.player, *vacation, mail_game=submission.own_game))


def come_back(submission: AnySubmission, _argument: str) -> None:
    """By mail, end the vacation and take back every seat. From a page, take back this seat only."""
    if isinstance(submission, Submission) and not submission.by_mail:
        submission.answer.add(vacations.take_seat_back(submission.seat))
    else:
        submission.answer.add(vacations.come_back(submission.player))


def block_invitations(submission: AnySubmission, _argument: str) -> None:
    submission.answer.add(blocking.block(submission.player))
