"""The model for a bot's review of a finished game."""

from django.db import models

from .games import Game


class Review(models.Model):
    """The progress and result of a finished game's review. The row is created when someone asks for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    failed = models.BooleanField(default=False)
    version = models.CharField(max_length=32, blank=True, default="", db_default="")  # of the bot that wrote it
    findings = models.JSONField(null=True, blank=True)  # from `games.bots.review`; null until the review is done
