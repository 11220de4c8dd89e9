"""Models for background work: jobs, follow-ups, erasures, heartbeats, outages and the counters of rate limits."""

from django.db import models
from django.utils import timezone

from .games import Game, Seat
from .players import Player


class Job(models.Model):
    """Slow work for a worker: a bot's move or a game's review. The row is deleted when the work is done."""

    class Kind(models.TextChoices):
        MOVE = "move"  # by a quick bot or a stand-in
        MASTER = "master"  # a move by the master bot
        REVIEW = "review"

    kind = models.CharField(max_length=8, choices=Kind)
    game = models.ForeignKey(Game, models.CASCADE, related_name="jobs", db_index=False)
    position = models.PositiveIntegerField()  # the game's position when the job was queued
    due_at = models.DateTimeField(default=timezone.now, db_index=True)  # a worker claims the job by moving this later
    failures = models.PositiveSmallIntegerField(default=0)  # failed attempts at a bot's move
    # For sharing out thinking time; see games/jobs/fair_order.py.
    network = models.CharField(max_length=16, blank=True, default="", db_default="")  # a hash of the one that caused it
    bulk = models.BooleanField(default=False, db_default=False)  # a review that no player of the game is waiting for

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind", "position"], name="one_job_an_occasion")]


class FollowUp(models.Model):
    """What an action on many games has yet to do in one of them. The row is deleted when that is done."""

    class Kind(models.TextChoices):
        IMPORT = "import"  # begin the turn, and notify every seat
        RESEND = "resend"  # mail the seat's turn again
        CLOCK = "clock"  # let the stand-in play
        AWAY = "away"
        BACK = "back"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="follow_ups")
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.CharField(max_length=40, blank=True)  # for AWAY, the time of return


class Erasure(models.Model):
    """An erasure that has begun. The row is deleted when nothing else is left of the player."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="erasure")
    notes = models.JSONField(default=dict)  # by package, what it needs to go on, such as the names to search for
    due_at = models.DateTimeField(default=timezone.now)  # a worker claims the row by moving this later


class Heartbeat(models.Model):
    """When a recurring task last ran, or a source of inbound mail last worked."""

    name = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()


class Outage(models.Model):
    """A period in which the service was down or could receive no mail. It pauses every game's clock."""

    starts = models.DateTimeField()
    ends = models.DateTimeField(db_index=True)


class Tally(models.Model):
    """The counter of one rate limit for one subject, such as a player, in the current window."""

    key = models.CharField(primary_key=True, max_length=64)  # a hash, so that it holds no address
    count = models.PositiveIntegerField()
    ends = models.DateTimeField(db_index=True)  # the end of the window
