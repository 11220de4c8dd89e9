"""Records the first answer to each mailed puzzle, and computes a player's streak from those."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from games.core.transactions import atomic_write
from games.engine import Move
from games.models import MailedPuzzle, Outage, OutgoingMail, Player

Outcome = MailedPuzzle.Outcome
TIME_TO_ANSWER = timedelta(hours=24)
_UNDELIVERED = (OutgoingMail.State.FAILED, OutgoingMail.State.DROPPED)


class Streak(NamedTuple):
    current: int
    best: int


def record(mailed: MailedPuzzle, outcome: Outcome, move: Move | None, at: datetime) -> Outcome | None:
    """Store an answer that was given `at` that time. Return how it counts, or None if it is not the first."""
    if mailed.outcome == Outcome.EXCUSED and outcome != Outcome.RIGHT:  # it can no longer cost anything
        outcome = Outcome.EXCUSED
    elif not mailed.outcome and not is_open(mailed, at):
        outcome = Outcome.LATE
    unanswered = MailedPuzzle.objects.filter(pk=mailed.pk, outcome__in=["", Outcome.EXCUSED], answered_at=None)
    with atomic_write():
        return outcome if unanswered.update(outcome=outcome, move=str(move or ""), answered_at=at) else None


def is_open(mailed: MailedPuzzle, now: datetime) -> bool:
    """Return whether an answer is in time. The time runs from the sending, and stands still in the site's outages."""
    mail = OutgoingMail.objects.filter(pk=mailed.mail_id, player=mailed.player_id).first()
    if mail and mail.state == OutgoingMail.State.WAITING:
        return True
    sent_at = (mail and mail.sent_at) or mailed.created_at
    outages = Outage.objects.filter(ends__gt=sent_at, starts__lt=sent_at + TIME_TO_ANSWER)
    lost = sum((outage.ends - max(outage.starts, sent_at) for outage in outages), timedelta())
    return now <= sent_at + TIME_TO_ANSWER + lost


def streak_of(player: Player, now: datetime) -> Streak:
    """Count the delivered puzzles that were solved in a row. One that can still be answered does not count yet."""
    current = best = 0
    for mailed in delivered(player).order_by("day"):
        if mailed.outcome == Outcome.RIGHT:
            current += 1
            best = max(best, current)
        elif current and (mailed.outcome or not is_open(mailed, now)):
            current = 0
    return Streak(current, best)


def delivered(player: Player) -> QuerySet[MailedPuzzle]:
    return player.mailed_puzzles.exclude(outcome=Outcome.EXCUSED).exclude(pk__in=undelivered(player))


def excuse_open(puzzles: QuerySet[MailedPuzzle], at: datetime) -> None:
    """Keep those of the puzzles that could be answered `at` that time from breaking a streak."""
    recent = puzzles.filter(outcome="", created_at__gt=at - 2 * TIME_TO_ANSWER)
    MailedPuzzle.objects.filter(pk__in=[each.pk for each in recent if is_open(each, at)]).update(
        outcome=Outcome.EXCUSED
    )


def undelivered(player: Player) -> QuerySet[MailedPuzzle]:
    """Return the unanswered puzzles whose mail the outbox knows to have failed, or has dropped."""
    unanswered = player.mailed_puzzles.filter(outcome="")
    mails = player.mails.filter(pk__in=list(unanswered.values_list("mail_id", flat=True)), state__in=_UNDELIVERED)
    return unanswered.filter(mail_id__in=list(mails.values_list("pk", flat=True)))
