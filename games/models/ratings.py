"""Models for players' ratings, and for how each rated game changed them."""

from django.db import models

from .games import Game
from .players import Player


class Rating(models.Model):
    """A player's current rating. Ratings and their changes can be rebuilt from the games' histories."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()  # the estimate of skill
    sigma = models.FloatField()  # the uncertainty of that estimate
    value = models.IntegerField()  # the number that pages show
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    at = models.DateTimeField(null=True, blank=True)  # the end of the last game that counted

    class Meta:
        indexes = [models.Index(fields=["-value", "player"], name="rating_order")]


class RatingChange(models.Model):
    """One player's rating before and after one game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_changes")
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_change_a_game")]
