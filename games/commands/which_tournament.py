"""Finds the tournament that a member's command means."""

from collections.abc import Callable

from django.db.models import QuerySet

from games.core.declined import Declined
from games.models import Entrant, Member, Tournament
from games.text import _
from games.tournaments import entries

from .submission import MemberSubmission


def tournament_meant(submission: MemberSubmission, candidates: Callable[[Member], list[Tournament]], none: str) -> str:
    """Return the id of the tournament of the mail that was answered, or else of the only candidate. Raises Declined."""
    answer = submission.answer
    answer.tournament = answer.tournament or only_one(candidates(submission.member), none)
    return answer.tournament


def only_one(found: list[Tournament], none: str) -> str:
    """Return the id of the only tournament. Raises Declined, with the message `none` if there is not any."""
    if not found:
        raise Declined(none, code="no_tournament")
    if len(found) > 1:
        message = _("Your club has several tournaments. Send that in reply to a mail of the one that you mean.")
        raise Declined(message, code="which_tournament")
    return found[0].pk


def entered_by(member: Member) -> list[Tournament]:
    """Return the unfinished tournaments in which the member plays, or waits to."""
    states = [Entrant.State.PLAYING, Entrant.State.WAITING]
    return list(unfinished(member).filter(entrants__member=member, entrants__state__in=states))


def open_to(member: Member) -> list[Tournament]:
    """Return the tournaments that the member is not in, and can enter."""
    entered = entered_by(member)
    others = (each for each in unfinished(member) if each not in entered)
    return [each for each in others if not entries.entry_refusal(each, entries.latest_entrant(member, each))]


def unfinished(member: Member) -> QuerySet[Tournament]:
    tournaments = Tournament.objects.filter(club=member.club_id).order_by("created_at", "pk")
    return tournaments.exclude(state=Tournament.State.FINISHED)
