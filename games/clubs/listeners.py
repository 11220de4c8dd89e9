"""The listeners by which tournaments follow a club's members. games/apps.py fills the lists."""

from collections.abc import Callable

from games.models import Member

# Each is called with the club locked, after the member's new state is saved.
MEMBERS_INVITED_LISTENERS: list[Callable[[list[Member]], None]] = []  # of one club, and at least one
MEMBER_JOINED_LISTENERS: list[Callable[[Member], None]] = []
# They declined, left or were removed. The second argument is the organiser who removed them, if one did.
MEMBER_GONE_LISTENERS: list[Callable[[Member, Member | None], None]] = []
