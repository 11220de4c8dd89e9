"""The handlers of the commands that act on a game or a vacation. Each calls one function and adds to the answer."""

from django.utils import timezone

from games.core.declined import Declined
from games.lobby import blocking
from games.lobby.rematch import ask_rematch
from games.models import Move
from games.play import chat, hints, moves, nudges, plans, resignation, undo, vacations
from games.text import _, command_word, move_command

from .submission import Submission
from .vacation_dates import read_vacation


def move(sent: Submission, text: str) -> None:
    moves.play_move(sent.seat, text, sent.position, sent.source)
    sent.answer.moved = True


def show_table(sent: Submission, _argument: str) -> None:
    sent.answer.table = True


def show_guide(sent: Submission, _argument: str) -> None:
    sent.answer.guide = sent.answer.table = True


def say(sent: Submission, text: str) -> None:
    chat.say(sent.seat, text, sent.remarks_seen)


def set_plan(sent: Submission, text: str) -> None:
    sent.answer.add(plans.set_plan(sent.seat, text, sent.position, exact_position=sent.source == Move.Source.WEB))


def refuse_plan_in_chat(_sent: Submission, _argument: str) -> None:
    raise Declined(_("Your plan stood inside your chat, so neither was taken. Leave an empty line between the two."))


def show_plan(sent: Submission, _argument: str) -> None:
    sent.answer.add(plans.show_plan(sent.seat))


def cancel_plan(sent: Submission, _argument: str) -> None:
    sent.answer.add(plans.cancel_plan(sent.seat))


def ask_undo(sent: Submission, _argument: str) -> None:
    sent.answer.add(undo.ask_undo(sent.seat, sent.position, sent.source))


def agree_to_undo(sent: Submission, _argument: str) -> None:
    sent.answer.add(undo.answer_undo(sent.seat, sent.position, True, sent.source))


def refuse_undo(sent: Submission, _argument: str) -> None:
    sent.answer.add(undo.answer_undo(sent.seat, sent.position, False, sent.source))


def resign(sent: Submission, _argument: str) -> None:
    """Resign if this answers our question, and otherwise ask it."""
    if sent.confirms_resignation:
        sent.answer.add(resignation.resign(sent.seat, sent.position, sent.source))
    else:
        sent.answer.add(resignation.ask_to_confirm(sent.seat))
        sent.answer.offers.append(command_word("confirm resign"))
        sent.answer.asks_to_resign = True


def rematch(sent: Submission, _argument: str) -> None:
    sent.answer.add(ask_rematch(sent.seat))
    sent.answer.rematch = True


def nudge(sent: Submission, _argument: str) -> None:
    sent.answer.add(nudges.nudge(sent.seat))


def prepare_hint(sent: Submission) -> None:
    sent.hint = hints.work_out_hint(sent.seat)


def hint(sent: Submission, _argument: str) -> None:
    command = move_command(hints.give_hint(sent.seat, sent.hint))
    sent.answer.add(_("A bot would play “{move}”. The table sees that you asked.", move=command))
    sent.answer.offers.append(command)


def start_vacation(sent: Submission, text: str) -> None:
    sent.answer.add(vacations.start_vacation(sent.player, *read_vacation(text, timezone.now(), sent.player.zone)))


def come_back(sent: Submission, _argument: str) -> None:
    """By mail, end the vacation and take back every seat. From a page, take back this seat only."""
    sent.answer.add(vacations.come_back(sent.player) if sent.by_mail else vacations.take_seat_back(sent.seat))


def block_invitations(sent: Submission, _argument: str) -> None:
    sent.answer.add(blocking.block(sent.player))
