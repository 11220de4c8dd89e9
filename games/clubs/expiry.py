"""Lets unanswered invitations lapse, and later deletes what is left of them."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.core.locks import lock_club
from games.core.transactions import atomic_write, giving_way
from games.models import Member, Player

from .member_states import State, deactivate

TIME_TO_ANSWER = timedelta(days=30)
LAPSED_RETENTION = timedelta(days=90)  # from the invitation; until then its mail can still be answered with `block`
_BATCH_SIZE = 200


def expire_invitations() -> None:
    """Lapse one batch of overdue invitations, and delete one batch of those that lapsed long ago."""
    now = timezone.now()
    overdue = Member.objects.filter(state=State.INVITED, created_at__lte=now - TIME_TO_ANSWER)
    for member_id, club_id in list(overdue.values_list("pk", "club")[:_BATCH_SIZE]):
        with giving_way(), lock_club(club_id) as club:
            if member := overdue.filter(pk=member_id).first():
                deactivate(club, member, State.LAPSED)
    declined = Member.objects.filter(~Q(address="", name=""), state=State.DECLINED)
    with atomic_write():
        declined.filter(created_at__lte=now - TIME_TO_ANSWER).update(address="", name="")
    _delete_lapsed(now)


def _delete_lapsed(now: datetime) -> None:
    """An invitee who has nothing else here goes too, unless their row is what remembers a bounce or a complaint."""
    old = Member.objects.filter(state=State.LAPSED, created_at__lte=now - LAPSED_RETENTION)
    if players := dict(old.values_list("pk", "player")[:_BATCH_SIZE]):
        with atomic_write():
            old.filter(pk__in=players).delete()
            unconfirmed = Player.objects.filter(pk__in=players.values(), confirmed=False, mail=Player.Mail.OK)
            unconfirmed.filter(
                email__isnull=False, memberships=None, seats=None, hosted=None, mailed_links=None
            ).delete()
