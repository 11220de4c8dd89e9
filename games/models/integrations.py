"""Models that connect a player to other programs: API keys, webhooks and the devices that get web push."""

from django.db import models
from django.utils import timezone

from .players import Player

MAX_KEY_NAME_LENGTH = 40
MAX_WEBHOOK_URL_LENGTH = 1000
MAX_PUSH_URL_LENGTH = 2000


class ApiKey(models.Model):
    """A player's key to the API. Revoking it deletes the row."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="api_keys")
    name = models.CharField(max_length=MAX_KEY_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)  # SHA-256; the key itself is never stored
    ending = models.CharField(max_length=4)  # the key's last characters, so that its owner can recognize it
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)  # to the hour


class Webhook(models.Model):
    """A URL to which a player's notices are posted. `Player.has_webhook` mirrors whether this row exists."""

    class Shape(models.TextChoices):
        """The format of the request's body."""

        SLACK = "slack"
        DISCORD = "discord"
        NTFY = "ntfy"
        JSON = "json"

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="webhook")
    shape = models.CharField(max_length=8, choices=Shape)
    url = models.CharField(max_length=MAX_WEBHOOK_URL_LENGTH)  # a credential: never logged, or shown to the operator
    secret = models.CharField(max_length=64)  # signs requests in the JSON format

    # The latest attempt at delivery, which is shown to the owner
    tried_at = models.DateTimeField(null=True, blank=True)
    trouble = models.CharField(max_length=20, blank=True)  # the error code of a failure; blank after a success
    status = models.PositiveSmallIntegerField(null=True, blank=True)  # the HTTP status, if there was a response


class PushDevice(models.Model):
    """A browser that gets a player's notices by web push. `Player.has_push` mirrors whether they have any."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_devices")
    cookie_digest = models.CharField(max_length=64, db_index=True)  # SHA-256 of the cookie that identifies the browser
    browser = models.CharField(max_length=20, blank=True)  # such as "Firefox"; blank if it is not known
    system = models.CharField(max_length=20, blank=True)  # such as "Android"
    created_at = models.DateTimeField(default=timezone.now)

    # The browser's subscription, with its keys in base64url. Never logged, exported, or shown to anyone.
    endpoint = models.CharField(max_length=MAX_PUSH_URL_LENGTH)
    endpoint_digest = models.CharField(max_length=64, db_index=True)  # SHA-256, which keeps the URL out of lookups
    public_key = models.CharField(max_length=87)
    auth_secret = models.CharField(max_length=22)
    server_key = models.CharField(max_length=87)  # the site's public key, with which it subscribed

    # The latest attempt at delivery, as for a webhook
    tried_at = models.DateTimeField(null=True, blank=True)
    trouble = models.CharField(max_length=20, blank=True)
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    failing_since = models.DateTimeField(null=True, blank=True)  # the first failure after the last success
