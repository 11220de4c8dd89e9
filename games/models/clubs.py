"""Models for a club and its members."""

from django.db import models
from django.utils import timezone

from .games import MAX_TITLE_LENGTH
from .ids import unguessable
from .players import MAX_NAME_LENGTH, Player


class Club(models.Model):
    """A group of people who play tournaments together. Its row is the lock for its members and its tournaments."""

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    join_code = models.CharField(max_length=20, unique=True, default=unguessable)  # in the link by which anyone joins
    created_at = models.DateTimeField(default=timezone.now)
    needs_organiser = models.BooleanField(default=False)  # its last member was one, so the next to join becomes one

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """Someone's place in a club. The row stays after they leave, since results point at it."""

    class State(models.TextChoices):
        INVITED = "invited"
        ACTIVE = "active"
        DECLINED = "declined"
        LEFT = "left"
        REMOVED = "removed"
        LAPSED = "lapsed"  # an invitation that was withdrawn, or not answered in time

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    # Null for an invitee who may not be mailed, or who has another row. That says something about their address, so no
    # page shows the difference.
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="memberships")
    state = models.CharField(max_length=8, choices=State, default=State.INVITED)
    organiser = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)  # or when they were last invited
    joined_at = models.DateTimeField(null=True, blank=True)  # the last time; null if they never have

    # Of an invitation. The address and the name are as the organiser typed them, and go once it is accepted.
    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    address = models.CharField(max_length=254, blank=True, db_index=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # A hash of the address or past rival that was invited. It stays, so that the same roster invites nobody twice.
    invited_as = models.CharField(max_length=32, blank=True)
    # Whom an invitation names, if that is known, so that their erasure finds it even if `player` is null.
    same_as = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    held = models.BooleanField(default=False)  # not mailed yet, because an unconfirmed address gets only one invitation

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    @property
    def active(self) -> bool:
        return self.state == self.State.ACTIVE
