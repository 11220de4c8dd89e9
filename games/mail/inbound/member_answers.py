"""Queues the single answer to a member's mail. It goes to the member's own address, whoever sent the mail."""

from datetime import timedelta

from games.commands.submission import LEAVING, AnswerToMember, MemberSubmission
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.models import Member, Player
from games.notices import club_kinds, outbox
from games.text import _

# It ends a mail loop with an auto-responder that we fail to recognise. One more answer says that it is the last.
ANSWER_LIMIT = RateLimit("answers to a member", 20, timedelta(days=1))
_LAST_ANSWER = RateLimit("last answer to a member", 1, timedelta(days=1))
_URGENT_ANSWERS = RateLimit("answers to a member past the limit", 2, timedelta(days=1))


def send_member_answer(submission: MemberSubmission) -> str:
    """Queue the answer unless the member has had too many today. Return the outcome, for the operator."""
    member, answer = submission.member, submission.answer
    outcome = "refused" if answer.refused else "followed"
    if not ANSWER_LIMIT.consume(member.pk):
        if _LAST_ANSWER.consume(member.pk):
            answer.add(
                _(
                    "This is the last answer that you get for a day, in case a robot is writing. "
                    "Your commands still work."
                )
            )
        elif not (_is_urgent(answer) and _URGENT_ANSWERS.consume(member.pk)):
            return f"{outcome}, not answered: too many answers today"
    queue_member_answer(submission.player, member, answer)
    return f"{outcome}, answered"


def refuse_member(member: Member, declined: Declined) -> str:
    """Tell the member why nothing in a mail was followed. Return the outcome, for the operator."""
    submission = MemberSubmission.about(member)
    submission.answer.refuse(declined)
    return send_member_answer(submission)


def queue_member_answer(player: Player, member: Member, answer: AnswerToMember) -> None:
    """Queue an answer. The caller limits how many it sends."""
    notice = club_kinds.MemberAnswer(
        member.pk,
        tournament=answer.tournament,
        sentences=answer.sentences,
        offers=list(dict.fromkeys(answer.offers)),
        headline=answer.headline,
        refused=bool(answer.refused),
        asks=answer.asks,
        shows=[part for part in answer.shows if member.active or part == "guide"],
    )
    outbox.notify_player(player, notice, asked_for=True)


def _is_urgent(answer: AnswerToMember) -> bool:
    """Without it they could not leave, or would believe that they have moved or that their clocks are paused."""
    return answer.asks in LEAVING or answer.refuses_vacation or answer.refused == "no_game"
