from django.db import models

from .games import Game


class Review(models.Model):
    """The review of a finished game, from the moment that someone first asks for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    failed = models.BooleanField(default=False)
    findings = models.JSONField(null=True, blank=True)  # from `games.bots.review`; none until it is written
