"""Queues the notices of a tournament, and adds to its log."""

from collections.abc import Callable, Iterable
from functools import partial

from django.db.models import Q, QuerySet

from games.models import Entrant, LogEntry, Member, Tournament
from games.notices import club_kinds, outbox
from games.notices.kinds import Notice


def notify(members: Iterable[Member], notice_for: Callable[[int], Notice]) -> None:
    """Queue a notice for each member. `notice_for` takes the member's id."""
    for member in members:
        if member.player:
            outbox.notify_player(member.player, notice_for(member.pk))


def members_among(entrant_ids: Iterable[int]) -> QuerySet[Member]:
    """Return these entrants' members who are still in the club."""
    return _active(Q(pk__in=Entrant.objects.filter(pk__in=list(entrant_ids)).values("member")))


def followers(tournament: Tournament) -> QuerySet[Member]:
    """Return those who play in the tournament or wait to, and the organisers."""
    entrants = tournament.entrants.filter(state__in=[Entrant.State.PLAYING, Entrant.State.WAITING])
    return _active(Q(pk__in=entrants.values("member")) | Q(club=tournament.club_id, organiser=True))


def add_to_log(
    tournament: Tournament,
    kind: LogEntry.Kind,
    *,
    by: Member | None = None,
    reason: str = "",
    tell: Iterable[Member] = (),
    **details: object,
) -> None:
    """Add a line to the log, and mail it to those in `tell` but for the one who caused it."""
    entry = LogEntry.objects.create(tournament=tournament, kind=kind, by=by, reason=reason, details=details)
    news = partial(club_kinds.TournamentNews, tournament=tournament.pk, entry=entry.pk)
    notify((member for member in tell if member != by), news)


def _active(condition: Q) -> QuerySet[Member]:
    return Member.objects.filter(condition, state=Member.State.ACTIVE).select_related("player").order_by("pk")
