from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone

from .ids import unguessable
from .players import Player

MAX_NEXT_PATH_LENGTH = 500


class MailedLink(models.Model):
    """A link that works once. The row goes when it is used, and without the site's key it opens nothing."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign-in"
        NEW_ADDRESS = "new-address"

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    purpose = models.CharField(max_length=12, choices=Purpose)
    player = models.ForeignKey(Player, models.CASCADE, related_name="mailed_links")
    address = models.CharField(max_length=254)  # where it went
    next = models.CharField(max_length=MAX_NEXT_PATH_LENGTH, blank=True)  # a path on this site
    expires_at = models.DateTimeField(db_index=True)


class BrowserSession(AbstractBaseSession):
    """Its `session_key` is a hash of the cookie, so that a copy of the database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="sessions")


class FirstVisit(models.Model):
    """The player has signed in before, and has been asked for a name."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="first_visit")
    at = models.DateTimeField(default=timezone.now)
