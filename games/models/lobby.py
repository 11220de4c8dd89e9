from django.db import models

from .games import Game, Seat
from .players import MAX_NAME_LENGTH


class Invitation(models.Model):
    """A seat that waits for its answer. The row goes when the answer comes."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="invitation")
    address = models.CharField(max_length=254, blank=True, db_index=True)  # as the host gave it; none in a rematch
    language = models.CharField(max_length=8, default="en")  # for a newcomer
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # from the From of a `new`, until that is confirmed
    held = models.BooleanField(default=False)  # not mailed, because the address has had its one invitation


class Cancellation(models.Model):
    """Why a game never began."""

    class Reason(models.TextChoices):
        BY_HOST = "by host"
        LAPSED = "lapsed"
        NO_RIVAL = "no rival"
        # The game went on, and this is only the side table that keeps one seat's mail and links working.
        LEFT = "left"
        LEFT_OUT = "left out"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="cancellation")
    reason = models.CharField(max_length=10, choices=Reason)


class Block(models.Model):
    """A mailbox that wants no invitation. It holds no address, so it can outlive an erased account."""

    digest = models.CharField(primary_key=True, max_length=64)
