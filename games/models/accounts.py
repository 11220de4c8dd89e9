"""Models for browsers: mailed links to sign in, sessions, first visits and submitted forms."""

from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone

from .ids import unguessable
from .players import Player

MAX_NEXT_PATH_LENGTH = 500


class MailedLink(models.Model):
    """A single-use link to sign in, or to confirm a new address or the wish for the daily puzzle.

    The row is deleted when the link is used. The link cannot be rebuilt from the row without the site's secret key.
    """

    class Purpose(models.TextChoices):
        SIGN_IN = "sign-in"
        NEW_ADDRESS = "new-address"
        PUZZLES = "puzzles"  # confirms that the address wants the daily puzzle
        RETRY = "retry"  # replaces a used sign-in link, for the one browser that used it

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    purpose = models.CharField(max_length=12, choices=Purpose)
    player = models.ForeignKey(Player, models.CASCADE, related_name="mailed_links")
    address = models.CharField(max_length=254)  # where the link was mailed
    next = models.CharField(max_length=MAX_NEXT_PATH_LENGTH, blank=True)  # the path on this site to open afterwards
    expires_at = models.DateTimeField(db_index=True)


class BrowserSession(AbstractBaseSession):
    """A browser's session. `session_key` is a hash of the cookie, so a copy of the database signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="sessions")


class FirstVisit(models.Model):
    """Records a player's first sign-in, so that they are asked for a name only once."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="first_visit")
    at = models.DateTimeField(default=timezone.now)


class SubmittedForm(models.Model):
    """A form that is being handled or just was, with its response, for `games.web.middleware.repeated_forms`.

    The row names no player, and its response can be decrypted only with the request, which is not stored.
    """

    fingerprint = models.CharField(primary_key=True, max_length=64)  # a hash of the request
    browser = models.CharField(max_length=64, db_index=True)  # a hash that all forms from one browser share
    response = models.BinaryField(null=True)  # null while the view runs
    expires_at = models.DateTimeField(db_index=True)
