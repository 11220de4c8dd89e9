"""Finds the tournament that a game belongs to, and carries out a member's commands in reply to that game's mail."""

from collections.abc import Callable

from django.utils import timezone

from games.clubs.members import membership
from games.core.declined import Declined
from games.core.transactions import atomic_write
from games.models import Game, Member, Tournament
from games.text import _
from games.tournaments.loaded import load_tournament

from . import standings
from .submission import MemberSubmission, Submission

MemberHandler = Callable[[MemberSubmission, str], None]


def tournament_of(game: Game) -> Tournament | None:
    """Return the game's tournament. Only a game with a title and no host can have one, so others need no query."""
    if game.host_id or not game.title:
        return None
    return Tournament.objects.filter(rounds__pairings__game=game).first()


def as_member(handler: MemberHandler) -> Callable[[Submission, str], None]:
    """Return a seat's handler that runs a member's. It gets an answer of its own, whose reply leads to the member."""

    def run(submission: Submission, argument: str) -> None:
        member_submission = submission.as_member = submission.as_member or _member_submission(submission)
        try:
            with atomic_write():
                handler(member_submission, argument)
        except Declined as declined:
            member_submission.answer.refuse(declined)

    return run


def show_standings(submission: Submission, argument: str) -> None:
    """Mail a member the standings. A page, or someone who has left the club, gets them in brief."""
    tournament, member = _tournament_and_member(submission)
    if submission.by_mail and member.active:
        as_member(standings.show)(submission, argument)
    else:
        submission.answer.sentences += standings.in_brief(load_tournament(tournament.pk), member.pk)


def _member_submission(submission: Submission) -> MemberSubmission:
    tournament, member = _tournament_and_member(submission)
    member.player = submission.player
    member_submission = MemberSubmission.about(member, tournament.pk)
    member_submission.mailed_at = timezone.now()  # a game's mail shows no rungs, so a number means today's
    return member_submission


def _tournament_and_member(submission: Submission) -> tuple[Tournament, Member]:
    tournament = None if submission.several_games else tournament_of(submission.seat.game)
    member = membership(tournament.club_id, submission.player) if tournament else None
    if not (tournament and member):
        raise Declined(_("That works only in reply to a mail of a tournament."), code="no_tournament")
    return tournament, member
