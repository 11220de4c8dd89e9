from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import RuleSet

from .ids import unguessable
from .players import MAX_NAME_LENGTH, Player

DEFAULT_SECONDS_PER_MOVE = 3 * 24 * 3600


class Game(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"  # waiting for its players
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"  # before it began

    class OnTimeout(models.TextChoices):
        STAND_IN = "stand-in"
        FORFEIT = "forfeit"
        NOTHING = "nothing"

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="hosted")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch_of")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    # Chosen with the game
    rules = models.JSONField()
    size = models.PositiveSmallIntegerField()  # how many seats
    public = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    hints = models.BooleanField(default=False)
    imported = models.BooleanField(default=False)
    seconds_per_move = models.PositiveIntegerField(null=True, blank=True, default=DEFAULT_SECONDS_PER_MOVE)
    skip_weekends = models.BooleanField(default=False)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.STAND_IN)

    # Secret until the game is over
    deal = models.JSONField(null=True, blank=True)
    salt = models.CharField(max_length=64, blank=True)

    # Copied from the history by the one writer, for lists and locks
    position = models.PositiveIntegerField(default=0)
    mover = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.JSONField(default=list)

    # The turn under way
    active_at = models.DateTimeField(default=timezone.now)  # the last sign of life from anyone at the table
    clock_from = models.DateTimeField(null=True, blank=True)  # none until the turn mail has gone out
    deadline = models.DateTimeField(null=True, blank=True)
    extra_seconds = models.PositiveIntegerField(null=True, blank=True)  # so that new settings cannot bring it forward
    reminders = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True)  # when the clock next needs a look
    undo_consent = models.JSONField(default=list)  # the seat that asked, then those that have agreed

    remark_count = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(fields=["created_at"], condition=Q(status="open"), name="game_open"),
            models.Index(fields=["active_at"], condition=Q(public=True), name="game_public"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet.from_data(self.rules, strict=True)  # never play a stored game by only some of its rules

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)  # its level, where there is no player
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # from a record, where it is not the player's own
    accepted = models.BooleanField(default=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)  # 1 for a winner; none until the end, or if closed

    plan = models.JSONField(default=list)  # for each coming turn, its choices in order
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    stand_in = models.BooleanField(default=False)  # it plays until the owner comes back
    nudged_at = models.DateTimeField(null=True, blank=True)
    undo_refused_at = models.PositiveIntegerField(null=True, blank=True)  # the position at which a rival last said no
    vacation_announced_on = models.DateField(null=True, blank=True)  # when the rivals were last notified of one

    first_mail = models.BigIntegerField(null=True, blank=True)  # the OutgoingMail under which the others thread
    answers = models.PositiveSmallIntegerField(default=0)  # mailed since the seat's last move
    remarks_seen = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]
        indexes = [models.Index(fields=["player", "place"], name="seat_results")]  # for "My games" and totals

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"


class Move(models.Model):
    """One entry of a history. Triggers refuse to change or delete it, and only `games.play` adds one."""

    class Source(models.TextChoices):
        MAIL = "mail"
        WEB = "web"
        API = "api"
        PLAN = "plan"
        BOT = "bot"
        STAND_IN = "stand-in"
        CLOCK = "clock"
        IMPORT = "import"

    game = models.ForeignKey(Game, models.PROTECT, related_name="moves", db_index=False)
    position = models.PositiveIntegerField()  # how many entries came before it
    text = models.CharField(max_length=200)  # canonical
    source = models.CharField(max_length=10, choices=Source)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "position"], name="one_entry_a_position")]

    def __str__(self) -> str:
        return self.text


class Remark(models.Model):
    """Chat, and news that the table is told. It is no entry, so it makes no reply address stale."""

    class Kind(models.TextChoices):
        CHAT = "chat"
        HINT = "hint"
        AWAY = "away"  # its text is the time of return
        BACK = "back"

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="remarks")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.CHAT)
    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_remark_a_number")]
