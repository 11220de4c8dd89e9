"""Makes sure that a player who asked for a stand-in by mail is told, since its delay runs from that receipt."""

from games.commands.submission import AnySubmission, MemberSubmission, Submission
from games.models import OutgoingMail, StandInDelay
from games.notices import kinds

from .answers import queue_answer
from .member_answers import queue_member_answer


def ensure_receipt(submission: Submission | MemberSubmission, mail_id: int) -> None:
    """If this mail began a delay, tie that to the answer, and queue one if the limit on answers has held it back."""
    if submission.player.stand_in_only_in is None:
        return
    untold = StandInDelay.objects.filter(player=submission.player, receipt_id=None)
    if not untold.exists():
        return
    if _find_answer(submission, mail_id) is None:
        if isinstance(submission, MemberSubmission):
            queue_member_answer(submission.player, submission.member, submission.answer)
        else:
            queue_answer(submission.seat, kinds.Receipt(sentences=submission.answer.sentences))
    untold.update(receipt_id=_find_answer(submission, mail_id))


def _find_answer(submission: AnySubmission, mail_id: int) -> int | None:
    """Return the id of the outbox row that holds every sentence of the answer."""
    rows = OutgoingMail.objects.filter(player=submission.player, cause=mail_id).values_list("pk", "details")
    sentences = set(submission.answer.sentences)
    return next((pk for pk, details in rows if sentences <= set(details.get("sentences", ()))), None)
