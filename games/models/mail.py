"""Models for mail: the inbox, commands that wait for a confirmation, the outbox, and a trial site's mailbox."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from .clubs import Member
from .faults import Fault
from .games import Seat
from .ids import unguessable
from .players import Player


class IncomingMail(models.Model):
    """A received mail, stored before it is processed."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        CRASHED = "crashed"  # processing raised an exception; the operator can retry it

    fingerprint = models.CharField(max_length=64, unique=True)  # a hash, so that a duplicate is stored once
    raw = models.BinaryField()  # a small mail as it came, an excerpt of a large one, and nothing of an ignored one
    emptied = models.BooleanField(default=False)  # text and senders deleted, after KEEP_MAIL_DAYS or by an erasure
    way = models.CharField(max_length=32)  # how it arrived: smtp, imap, a provider's name, …
    # Null if unknown, and blank for SMTP's null sender.
    envelope_sender = models.CharField(max_length=254, null=True, blank=True)
    sender = models.CharField(max_length=254, blank=True)

    # From the token in its reply address, if it had one
    purpose = models.PositiveSmallIntegerField(null=True, blank=True)  # a `tokens.Purpose`
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="replies")
    # In place of a seat. Few rows have one, so it gets a partial index.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="replies", db_index=False)
    # In place of both, if it answers a mail of the daily puzzle
    puzzle_player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False)
    position = models.PositiveIntegerField(default=0)
    notice_id = models.BigIntegerField(null=True, blank=True)  # of the mail that it answers, if its token names one

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    outcome = models.CharField(max_length=200, blank=True)  # shown to the operator, so it holds no move, plan or token
    moved = models.BooleanField(null=True, blank=True)  # whether a move was played from it; None until it is processed
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["seat", "id"], condition=Q(state="waiting"), name="incoming_waiting"),
            models.Index(fields=["id"], condition=Q(state="crashed"), name="incoming_crashed"),
            models.Index(fields=["received_at"], condition=Q(emptied=False), name="incoming_age"),
            models.Index(fields=["member"], condition=Q(member__isnull=False), name="incoming_member"),
            models.Index(fields=["puzzle_player"], condition=Q(puzzle_player__isnull=False), name="incoming_puzzle"),
        ]

    @property
    def writer(self) -> Seat | Member | None:
        """The seat or the member to whom its reply address leads, if either still has a player."""
        writer = self.seat or self.member
        return writer if writer and writer.player else None


class HeldCommands(models.Model):
    """Commands that reach a player's account and came from another address. The row is deleted once they answer."""

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    player = models.ForeignKey(Player, models.CASCADE, related_name="held_commands")
    sender = models.CharField(max_length=254, blank=True)
    commands = models.JSONField()  # the name and argument of each
    expires_at = models.DateTimeField(db_index=True)


class OutgoingMail(models.Model):
    """A row of the outbox: one notice to one player, by mail, by webhook, or by web push to one device.

    The text is composed only when the row is sent, so that it is up to date.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped"  # out of date when its time came, or replaced by the digest

    class Channel(models.TextChoices):
        MAIL = "mail"
        WEBHOOK = "webhook"
        PUSH = "push"

    HELD = "held for quiet hours"  # the `outcome` of a row that waits for quiet hours to end
    AT_TABLE = "held while the player is at the table"
    PUSH_FIRST = "held while the player may answer a push"
    OVER_BUDGET = "held for the daily budget"
    REPORTED = "reported afterwards: "  # begins the `outcome` of a row that had been handed over

    occasion = models.CharField(max_length=100, unique=True)  # the key that keeps a notice from being queued twice
    kind = models.CharField(max_length=20)  # a key of `games.notices.kinds.KINDS`
    channel = models.CharField(max_length=8, choices=Channel, default=Channel.MAIL)
    player = models.ForeignKey(Player, models.CASCADE, related_name="mails")
    address = models.CharField(max_length=254, blank=True)  # if set, it replaces the player's own address
    device = models.BigIntegerField(null=True, blank=True)  # for a push, the id of its PushDevice
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="mails")
    position = models.PositiveIntegerField(default=0)
    # The notice's fields. They may hold a plan or chat, so the operator never sees them.
    details = models.JSONField(default=dict)
    emptied = models.BooleanField(default=False)  # `details` was cleared, after KEEP_MAIL_DAYS or by an erasure
    asked_for = models.BooleanField(default=False)  # it answers the player, so quiet hours do not hold it
    cause = models.BigIntegerField(null=True, blank=True)  # the id of the IncomingMail that led to it

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(null=True, default=timezone.now)  # the next attempt; null once the state is final
    attempts = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=200, blank=True)  # for the operator: why it failed, waits or was dropped
    fault = models.CharField(max_length=8, choices=Fault, blank=True, default="", db_default="")  # of its last failure
    provider_id = models.CharField(max_length=200, blank=True)  # the mail provider's id for it, if any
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
    """A sent mail, stored for the local mailbox page of a site that has no mail server configured."""

    address = models.CharField(max_length=254, db_index=True)
    raw = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)
