from django.db import models
from django.utils import timezone

from .players import Player

MAX_KEY_NAME_LENGTH = 40
MAX_WEBHOOK_URL_LENGTH = 1000


class ApiKey(models.Model):
    """A player's key to the API. Revoking it deletes the row."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="api_keys")
    name = models.CharField(max_length=MAX_KEY_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)  # SHA-256; the key itself is never stored
    ending = models.CharField(max_length=4)  # so that its owner can tell which one it is
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)  # to the hour


class Webhook(models.Model):
    """Where a player hears of their games besides by mail. `Player.has_webhook` says whether there is a row."""

    class Shape(models.TextChoices):
        SLACK = "slack"
        DISCORD = "discord"
        NTFY = "ntfy"
        JSON = "json"

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="webhook")
    shape = models.CharField(max_length=8, choices=Shape)
    url = models.CharField(max_length=MAX_WEBHOOK_URL_LENGTH)  # a credential: never logged, or shown to the operator
    secret = models.CharField(max_length=64)  # signs the JSON shape

    # The latest attempt, for its owner
    tried_at = models.DateTimeField(null=True, blank=True)
    trouble = models.CharField(max_length=20, blank=True)  # a `Trouble`; blank where it arrived
    status = models.PositiveSmallIntegerField(null=True, blank=True)  # of the answer, if there was one
