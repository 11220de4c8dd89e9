from django.db import models
from django.db.models import Q
from django.utils import timezone

from .games import Seat
from .players import Player


class IncomingMail(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        CRASHED = "crashed"  # kept for the operator

    fingerprint = models.CharField(max_length=64, unique=True)  # the same mail is stored once
    raw = models.BinaryField()
    emptied = models.BooleanField(default=False)  # of its words, after KEEP_MAIL_DAYS
    way = models.CharField(max_length=32)  # smtp, imap, a provider's name, …
    envelope_sender = models.CharField(max_length=254, null=True, blank=True)  # none: unknown; blank: null sender
    sender = models.CharField(max_length=254, blank=True)

    # What its token said, if it had one
    purpose = models.PositiveSmallIntegerField(null=True, blank=True)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="replies")
    position = models.PositiveIntegerField(default=0)

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    outcome = models.CharField(max_length=200, blank=True)  # for the operator: no move, plan or token
    moved = models.BooleanField(null=True, blank=True)  # whether a move was played from it; None until it is processed
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["seat", "id"], condition=Q(state="waiting"), name="incoming_waiting"),
            models.Index(fields=["id"], condition=Q(state="crashed"), name="incoming_crashed"),
            models.Index(fields=["received_at"], condition=Q(emptied=False), name="incoming_age"),
        ]


class OutgoingMail(models.Model):
    """An occasion to write. The words are made when it is sent, so that they are true then."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped"  # its moment had passed, or mail to the player is stopped

    class Channel(models.TextChoices):
        MAIL = "mail"
        WEBHOOK = "webhook"

    HELD = "held for quiet hours"

    occasion = models.CharField(max_length=100, unique=True)
    kind = models.CharField(max_length=20)
    channel = models.CharField(max_length=8, choices=Channel, default=Channel.MAIL)
    player = models.ForeignKey(Player, models.CASCADE, related_name="mails")
    address = models.CharField(max_length=254, blank=True)  # only where it is not the player's own yet
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="mails")
    position = models.PositiveIntegerField(default=0)
    details = models.JSONField(default=dict)  # may hold a plan or chat: never shown to the operator
    emptied = models.BooleanField(default=False)  # of its details, after KEEP_MAIL_DAYS
    asked_for = models.BooleanField(default=False)  # it answers the player, so quiet hours do not hold it
    cause = models.BigIntegerField(null=True, blank=True)  # the IncomingMail that led to it

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(null=True, default=timezone.now)  # none once it is done
    attempts = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=200, blank=True)
    provider_id = models.CharField(max_length=200, blank=True)  # where a provider gave it an id of its own
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="outgoing_due"),
            models.Index(fields=["channel"], condition=Q(state="failed"), name="outgoing_failed"),
            models.Index(fields=["provider_id"], condition=~Q(provider_id=""), name="outgoing_provider"),
            models.Index(fields=["created_at"], condition=Q(emptied=False), name="outgoing_age"),
        ]


class MailboxMail(models.Model):
    """A mail as it was sent, on a site whose mail goes to the local mailbox page."""

    address = models.CharField(max_length=254, db_index=True)
    raw = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)
