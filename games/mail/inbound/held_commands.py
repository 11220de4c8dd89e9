"""Holds the commands that reach a player's account and came from another address, until the player confirms them.

A mail can be passed on, and whoever has it may then play its game or answer for its member, but do no more.
"""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from games.commands import dispatch, member_dispatch
from games.commands.command_table import COMMANDS, Scope
from games.commands.submission import MemberSubmission, Submission
from games.core.declined import Declined
from games.core.locks import lock_players
from games.core.rate_limits import RateLimit
from games.models import HeldCommands
from games.notices import club_kinds, kinds, outbox
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import Intent
from games.text import _

from .answers import queue_answer
from .senders import is_own_address

EitherSubmission = Submission | MemberSubmission

LIFETIME = timedelta(days=2)
QUESTION_LIMIT = RateLimit(
    "questions about an account", 4, timedelta(days=1)
)  # and one more, which says it is the last
_LAST_QUESTION = RateLimit("last question about an account", 1, timedelta(days=1))
MAX_HELD_COMMANDS = 10  # from one mail
MAX_ARGUMENT_LENGTH = 400  # the question shows each in full
_YES, _NO = ("yes", "confirm", "agree", "accept"), ("no", "cancel", "disagree", "decline")


def reaches_account(line: CommandLine) -> bool:
    """Return whether the command reaches beyond a seat."""
    return COMMANDS[line.name].scope in (Scope.ACCOUNT, Scope.SEAT_OR_ACCOUNT, Scope.CLUB)


def run_or_hold(submission: EitherSubmission, intent: Intent, sender: str) -> None:
    """Run a mail's commands and any that it confirms, except those that must wait for the player."""
    held = [line for line in intent.commands if reaches_account(line)]
    if isinstance(submission, MemberSubmission):
        held = [line for line in held if COMMANDS[line.name].scope is not Scope.CLUB]
    if held and is_own_address(sender, submission.player):
        held = []
    rest = replace(intent, commands=[line for line in intent.commands if line not in held]) if held else intent
    if isinstance(submission.replies_to, kinds.ConfirmCommands) and (not intent or intent.has(*_YES, *_NO)):
        _run_answer(submission, rest, submission.replies_to, sender)
    elif rest or not held:
        _run(submission, rest)
    if held:
        _hold(submission, held, sender)


def _run(submission: EitherSubmission, intent: Intent) -> None:
    if isinstance(submission, MemberSubmission):
        member_dispatch.run(submission, intent)
    else:
        dispatch.run(submission, intent)


def _run_answer(submission: EitherSubmission, intent: Intent, question: kinds.ConfirmCommands, sender: str) -> None:
    """Run a reply to the question. Its yes or no is about that alone, and not about an undo or an invitation."""
    game_id = submission.seat.game_id if isinstance(submission, Submission) else ""
    with lock_players(submission.player, also_game=game_id):
        confirmed, again = _read_answer(submission, intent, question, sender)
        others = [line for line in intent.commands if line.name not in (*_YES, *_NO) and line not in confirmed]
        if intent := replace(intent, commands=confirmed + others):
            _run(submission, intent)
        if again:
            _ask(submission, question.held, again)


def _read_answer(
    submission: EitherSubmission, intent: Intent, question: kinds.ConfirmCommands, sender: str
) -> tuple[list[CommandLine], str]:
    """Return the commands that the reply confirms, and why the question must be asked again, if it must."""
    waiting = submission.player.held_commands.filter(pk=question.held, expires_at__gt=timezone.now()).first()
    says_yes, says_no = intent.has(*_YES), intent.has(*_NO)
    if waiting is None:
        message = _("That question has been answered already, or has expired, so your answer changed nothing.")
        submission.answer.refuse(Declined(message, code="no_question"))
    elif not is_own_address(sender, submission.player):
        return [], "elsewhere"
    elif says_yes == says_no or (says_yes and intent.retracted):
        return [], "unclear"
    else:
        waiting.delete()
        if says_yes:
            return [CommandLine(*line) for line in waiting.commands], ""
        submission.answer.add(
            _("Your account has not changed. To lock out whoever has your mail, revoke your links in your settings.")
        )
    return [], ""


def _hold(submission: EitherSubmission, lines: list[CommandLine], sender: str) -> None:
    """Store the commands, and ask the player about them."""
    if len(lines) > MAX_HELD_COMMANDS or any(len(line.argument) > MAX_ARGUMENT_LENGTH for line in lines):
        message = _("That mail came from another address and asked too much of your account, which has not changed.")
        submission.answer.refuse(Declined(message, code="too_long"))
        return
    held = HeldCommands(player=submission.player, sender=sender, commands=lines, expires_at=timezone.now() + LIFETIME)
    if not _ask(submission, held.pk):
        return
    held.save(force_insert=True)
    if submission.answer.sentences:
        submission.answer.add(_("What concerns your account waits for your answer to a separate mail."))


def _ask(submission: EitherSubmission, held_id: str, again: str = "") -> bool:
    """Queue the question, unless the player has had too many today. Return whether it was queued."""
    player = submission.player
    last = not QUESTION_LIMIT.consume(player.pk)
    if last and not _LAST_QUESTION.consume(player.pk):
        if submission.answer.sentences or again == "unclear":  # a flood alone gets no more mail
            message = _("Your account has not changed. To change it today, send the command from your own address.")
            submission.answer.refuse(Declined(message, code="rate_limited"))
        return False
    if isinstance(submission, MemberSubmission):
        about = submission.answer.tournament
        question = club_kinds.ConfirmMemberCommands(submission.member.pk, held_id, again, last, about)
        outbox.notify_player(player, question, asked_for=True)
    else:
        queue_answer(submission.seat, kinds.ConfirmCommands(held_id, again, last))
    return True
