"""Models for a player, with their settings, and for their vacations."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from .ids import unguessable

MAX_NAME_LENGTH = 40
_WEEKEND_BY_LANGUAGE = {"fa": "34"}  # Thursday and Friday; the default is Saturday and Sunday


class Player(models.Model):
    """A person with an account, an invitee who has not answered yet, or a guest."""

    class Mail(models.TextChoices):
        """Whether mail to the player is sent, or why it is stopped."""

        OK = "ok"
        BOUNCED = "bounced"
        COMPLAINED = "complained"
        UNSUBSCRIBED = "unsubscribed"

    handle = models.CharField(max_length=20, unique=True, default=unguessable)  # in the URL of their page
    email = models.CharField(max_length=254, unique=True, null=True)  # lower case; null for a guest, and once erased
    key = models.CharField(max_length=20, default=unguessable)  # signs all their tokens: a new one revokes them
    # An earlier `key`, which goes on signing the calendar feed after a change of address. Blank: `key` signs it.
    calendar_key = models.CharField(max_length=20, blank=True, default="", db_default="")
    confirmed = models.BooleanField(default=False)  # they have shown that the address is theirs
    guest = models.BooleanField(default=False)  # plays a bot by link alone, and has no address
    created_at = models.DateTimeField(default=timezone.now)

    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    language = models.CharField(max_length=8, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")
    weekend = models.CharField(max_length=3, blank=True)  # weekdays as digits, Monday 0; blank: by language

    mail = models.CharField(max_length=12, choices=Mail, default=Mail.OK)
    text_only = models.BooleanField(default=False)  # send mail without HTML
    receipts = models.BooleanField(default=False)  # answer each move by mail with a receipt
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    digest_at = models.TimeField(null=True, blank=True)  # if set, one daily mail replaces turn mails
    goes_to_next_game = models.BooleanField(default=False, db_default=False)  # after a move on a page
    has_webhook = models.BooleanField(default=False)  # saves a query on every move
    has_push = models.BooleanField(default=False, db_default=False)  # they have a PushDevice; it saves a query too
    push_first = models.BooleanField(default=False, db_default=False)  # see notices/push_first.py

    # Copied from their latest Vacation, which also saves a query on every move
    away_until = models.DateTimeField(null=True, blank=True)
    away_stand_in = models.BooleanField(default=False)
    # Null unless they have a StandInDelay. Then the id of the one game in which the stand-in plays already, or blank.
    stand_in_only_in = models.CharField(max_length=20, null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def erased(self) -> bool:
        return self.email is None and not self.guest

    @property
    def reachable(self) -> bool:
        """Whether mail to the player is not stopped by a bounce, a complaint, unsubscribing or erasure."""
        return self.mail == self.Mail.OK and not self.erased

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def weekend_days(self) -> frozenset[int]:
        return frozenset(map(int, self.weekend or _WEEKEND_BY_LANGUAGE.get(self.language, "56")))

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and now < self.away_until


class Vacation(models.Model):
    """A period in which a player is away from all their games."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")
    starts = models.DateTimeField()
    ends = models.DateTimeField()
    stand_in = models.BooleanField()  # true: the stand-in plays; false: clocks pause, which uses the yearly allowance


class StandInDelay(models.Model):
    """The wait of a stand-in that was asked for by mail, whose sender can be forged. The row is deleted at its end."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="stand_in_delay")
    receipt_id = models.BigIntegerField(null=True, blank=True)  # of the OutgoingMail that tells the player
    due_at = models.DateTimeField(db_index=True)  # the earliest that the wait can end
