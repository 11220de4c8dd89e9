from django.db import models
from django.utils import timezone

from .games import Game


class Job(models.Model):
    """Thinking that a game waits for. The row goes when the work is done."""

    class Kind(models.TextChoices):
        MOVE = "move"  # by a bot or a stand-in
        REVIEW = "review"

    kind = models.CharField(max_length=8, choices=Kind)
    game = models.ForeignKey(Game, models.CASCADE, related_name="jobs", db_index=False)
    position = models.PositiveIntegerField()
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "kind", "position"], name="one_job_an_occasion")]


class Heartbeat(models.Model):
    """When a recurring task last ran."""

    name = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()


class Outage(models.Model):
    """A time in which no clock ran, because the service did not."""

    starts = models.DateTimeField()
    ends = models.DateTimeField(db_index=True)


class Tally(models.Model):
    """How often something has happened in the current window of a rate limit."""

    key = models.CharField(primary_key=True, max_length=64)  # a hash, so that it holds no address
    count = models.PositiveIntegerField()
    ends = models.DateTimeField(db_index=True)
