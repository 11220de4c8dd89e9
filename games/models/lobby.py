"""Models for games that have not started: invitations, cancellations, and addresses that block invitations."""

from django.db import models

from .games import Game, Seat
from .players import MAX_NAME_LENGTH, Player


class Invitation(models.Model):
    """An unanswered invitation to a seat. The row is deleted when the invitee answers."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="invitation")
    address = models.CharField(max_length=254, blank=True, db_index=True)  # only if the host typed it
    rival = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")  # if chosen by name
    language = models.CharField(max_length=8, default="en")  # for an invitee who is new to the site
    # The sender's name on a `new` mail, stored here until they confirm the game.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    held = models.BooleanField(default=False)  # not mailed yet, because an unconfirmed address gets only one invitation


class Cancellation(models.Model):
    """Records why a game was cancelled before it started."""

    class Reason(models.TextChoices):
        BY_HOST = "by host"
        LAPSED = "lapsed"
        NO_RIVAL = "no rival"
        # The real game went on. The seat was moved to this cancelled placeholder, so that its mail and links work.
        LEFT = "left"
        LEFT_OUT = "left out"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="cancellation")
    reason = models.CharField(max_length=10, choices=Reason)
    # What the host had typed for an invitee who said no, so that the host can be told who it was.
    address = models.CharField(max_length=254, blank=True, default="", db_default="")


class Block(models.Model):
    """An address that wants no invitations. Only a hash is stored, so the row can outlive an erased account."""

    digest = models.CharField(primary_key=True, max_length=64)
