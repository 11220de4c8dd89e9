"""Models for puzzles: the stock, who gets the daily mail, and what became of each one that was mailed."""

from django.db import models
from django.utils import timezone

from .ids import unguessable
from .players import Player


class StoredPuzzle(models.Model):
    """A puzzle that this site has made. Those that come with the program are in a file instead."""

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    data = models.JSONField()  # see `games.puzzles.puzzle.Puzzle.to_data`
    grade = models.PositiveSmallIntegerField()
    day = models.DateField(null=True, blank=True, unique=True)  # of which it is the puzzle; it is kept back until then
    created_at = models.DateTimeField(default=timezone.now)


class PuzzleSubscription(models.Model):
    """A player's wish for the daily puzzle. The row is deleted when the mail stops."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="puzzle_subscription")
    since = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True)  # of the next mail


class MailedPuzzle(models.Model):
    """One day's puzzle for one player, with the first answer to it. Streaks are computed from these rows."""

    class Outcome(models.TextChoices):
        RIGHT = "right"
        WRONG = "wrong"
        SHOWN = "shown"  # they asked for the solution
        LATE = "late"
        EXCUSED = "excused"  # the mail did not arrive, or an answer to it may have been lost

    player = models.ForeignKey(Player, models.CASCADE, related_name="mailed_puzzles", db_index=False)
    day = models.DateField()  # in the player's time zone
    puzzle = models.CharField(max_length=20)  # its id
    mail_id = models.BigIntegerField()  # of the OutgoingMail
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)  # blank: not answered
    move = models.CharField(max_length=300, blank=True)  # the answer, in canonical notation
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_puzzle_a_day")]
