"""Founds a club, and validates its name."""

from datetime import timedelta

from django.utils import timezone

from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.core.titles import clean_title
from games.core.transactions import atomic_write
from games.models import Club, Member, Player
from games.text import _

FOUNDING_LIMIT = RateLimit("clubs founded", 10, timedelta(days=1))


def found_club(name: str, founder: Player | None) -> Club:
    """Create a club whose founder is its organiser. The operator's has no founder. Raises Declined."""
    name = clean_club_name(name)
    with atomic_write():
        if founder and not FOUNDING_LIMIT.consume(founder.pk):
            message = _("You can found at most {most} clubs a day.", most=FOUNDING_LIMIT.limit)
            raise Declined(message, code="rate_limited")
        club = Club.objects.create(name=name)
        if founder:
            club.members.create(player=founder, state=Member.State.ACTIVE, organiser=True, joined_at=timezone.now())
    return club


def clean_club_name(text: str) -> str:
    """A club's name stands in mail to strangers, so it is held to the rules of a game's title."""
    if name := clean_title(text):
        return name
    raise Declined(_("A name cannot be empty."), code="bad_title")
