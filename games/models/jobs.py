"""Models for background work: jobs, heartbeats, outages and the counters of rate limits."""

from django.db import models
from django.utils import timezone

from .games import Game


class Job(models.Model):
    """Slow work for a worker: a bot's move or a game's review. The row is deleted when the work is done."""

    class Kind(models.TextChoices):
        MOVE = "move"  # by a bot or a stand-in
        REVIEW = "review"

    kind = models.CharField(max_length=8, choices=Kind)
    game = models.ForeignKey(Game, models.CASCADE, related_name="jobs", db_index=False)
    position = models.PositiveIntegerField()  # the game's position when the job was queued
    due_at = models.DateTimeField(default=timezone.now, db_index=True)  # a worker claims the job by moving this later
    failures = models.PositiveSmallIntegerField(default=0)  # failed attempts at a bot's move

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind", "position"], name="one_job_an_occasion")]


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
