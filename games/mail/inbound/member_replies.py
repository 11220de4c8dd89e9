"""Carries out a reply to a mail of a club or a tournament, whose reply address leads to a member."""

from games.commands import member_moves, member_yes_or_no
from games.commands.submission import MemberSubmission
from games.core.declined import Declined
from games.core.tokens import Purpose
from games.models import IncomingMail, Member, OutgoingMail
from games.reader.intent import Intent
from games.text import _, use_language

from . import held_commands, routing, senders
from .answers import send_answer
from .member_answers import send_member_answer
from .stand_in_receipt import ensure_receipt


def prepare(mail: IncomingMail, member: Member, intent: Intent) -> tuple[MemberSubmission, Intent]:
    """Find what the mail answers, and read it for a move, outside any transaction."""
    notice = routing.notice_replied_to(mail)
    submission = MemberSubmission.about(member, getattr(notice, "tournament", ""))
    submission.replies_to = notice
    answered = OutgoingMail.objects.filter(pk=mail.notice_id or 0, player=submission.player)
    submission.mailed_at = answered.values_list("created_at", flat=True).first()
    submission.is_first_reply = not _follows_another_reply(mail)
    return submission, member_moves.interpret(submission, intent)


def run(mail: IncomingMail, submission: MemberSubmission, intent: Intent) -> str:
    """Run the member's commands and answer them. Return the outcome, for the operator."""
    with use_language(submission.player.language):
        if refusal := _refusal(mail, submission):
            submission.answer.refuse(refusal)
            member_yes_or_no.repeat_question(submission)
        else:
            held_commands.run_or_hold(submission, intent, mail.sender)  # it calls `member_dispatch.run`
    with use_language(submission.player.language):  # the mail may have changed it
        summary = "left to a confirmation"
        if submission.in_game and submission.in_game.answer.refused:
            summary = send_answer(submission.in_game.seat, submission.in_game.answer)
        if not submission.answer.is_empty:
            summary = send_member_answer(submission)
        ensure_receipt(submission, mail.pk)
    return summary


def _follows_another_reply(mail: IncomingMail) -> bool:
    """Return whether an earlier reply to the same mail was carried out."""
    earlier = IncomingMail.objects.filter(member=mail.member_id, notice_id=mail.notice_id, pk__lt=mail.pk)
    return earlier.filter(outcome__startswith="followed").exists()


def _refusal(mail: IncomingMail, submission: MemberSubmission) -> Declined | None:
    """Return why nothing in the mail may be followed, if that is so."""
    if mail.purpose == Purpose.LOST:
        message = _(
            "The site has gone back to a backup, and the mail that you answered may be out of date. "
            "So nothing was done. Send it again in reply to this mail."
        )
        return Declined(message, code="lost")
    if senders.is_club_mate(mail.sender, submission.player, submission.member.club_id):
        message = _(
            "A reply to your mail came from another member's address, so it was not followed. Your mails let "
            "anyone act for you: if you passed one on, revoke your links in your settings."
        )
        return Declined(message, code="rival")
    return None
