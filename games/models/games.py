"""Models for a game: its row, its seats, the entries of its history, and remarks such as chat."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import RuleSet

from .faults import Fault
from .ids import unguessable
from .players import MAX_NAME_LENGTH, Player

DEFAULT_SECONDS_PER_MOVE = 3 * 24 * 3600
MAX_TITLE_LENGTH = 60


class Game(models.Model):
    """One game: its options, its deal, and the clock of the current turn. Its history is in `Move`."""

    class Status(models.TextChoices):
        OPEN = "open"  # waiting for its players
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"  # before it began

    class OnTimeout(models.TextChoices):
        """What happens when a player misses their deadline."""

        STAND_IN = "stand-in"
        FORFEIT = "forfeit"
        NOTHING = "nothing"

    class FirstSeat(models.TextChoices):
        """Who moves first. The others follow in the order of their seats."""

        IN_ORDER = "in-order"
        DRAWN = "drawn"  # from the seal
        GUEST = "guest"  # the seat after the host's
        REMATCH = "rematch"  # the second seat of the game before

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # The host need not have a seat.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="hosted")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch_of")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    # Chosen with the game
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True, default="", db_default="")
    rules = models.JSONField()  # a `RuleSet`, as data
    size = models.PositiveSmallIntegerField()  # how many seats
    public = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    hints = models.BooleanField(default=False)
    allows_undo = models.BooleanField(default=True, db_default=True)  # only a tournament can forbid it
    imported = models.BooleanField(default=False)  # it began from an uploaded record
    guided = models.BooleanField(default=False, db_default=False)  # a first game, which teaches the rules
    # For a game that is played on from a position of another: how many of its first entries were copied.
    continued_at = models.PositiveIntegerField(null=True, blank=True)
    # Null for a game without deadlines.
    seconds_per_move = models.PositiveIntegerField(null=True, blank=True, default=DEFAULT_SECONDS_PER_MOVE)
    skip_weekends = models.BooleanField(default=False)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.STAND_IN)
    first_seat = models.CharField(
        max_length=8, choices=FirstSeat, default=FirstSeat.IN_ORDER, db_default=FirstSeat.IN_ORDER.value
    )

    # Secret until the game is over
    deal = models.JSONField(null=True, blank=True)  # a `Deal`, as data: the order of the decks, and the nobles
    # Hashed with the deal to make the seal, the hash that players see from the start.
    salt = models.CharField(max_length=64, blank=True)

    # Copied from the history by `games.play.turns`, so that lists and locks need no replay
    position = models.PositiveIntegerField(default=0)  # how many entries the history has
    mover = models.PositiveSmallIntegerField(null=True, blank=True)  # the number of the seat whose turn it is
    points = models.JSONField(default=list)  # by seat

    # The turn under way
    active_at = models.DateTimeField(default=timezone.now)  # the last move, remark or nudge by anyone in the game
    clock_from = models.DateTimeField(null=True, blank=True)  # when the clock starts; null until the player is told
    told_by = models.BigIntegerField(null=True, blank=True)  # the id of the OutgoingMail that started the clock
    seen = models.BooleanField(default=False, db_default=False)  # the player has opened the table or replied
    # Why the turn's notice has not arrived. With `db_default`, a process of the release before can still add rows.
    untold = models.CharField(max_length=8, choices=Fault, blank=True, default="", db_default="")
    deadline = models.DateTimeField(null=True, blank=True)
    # Time added to this turn, so that a change of the player's settings cannot bring the deadline forward.
    extra_seconds = models.PositiveIntegerField(null=True, blank=True)
    used_seconds = models.PositiveIntegerField(null=True, blank=True)  # spent before an undo, or a stop of the clock
    reminders = models.PositiveSmallIntegerField(default=0)  # how many of this turn's reminders have fallen due
    due_at = models.DateTimeField(null=True, blank=True)  # when the clock must next be checked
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
    """The place of a player or a bot in one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 0, in turn order
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)  # the bot's level; blank for a person
    # From an imported record; it is shown instead of the player's own name.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    accepted = models.BooleanField(default=True)  # false while an invitation is unanswered
    # The final rank, 1 for a winner; null until the end, and in a game that was closed unfinished.
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    plan = models.JSONField(default=list)  # for each coming turn, its choices in order
    timeouts = models.PositiveSmallIntegerField(default=0)  # deadlines missed in a row
    stand_in = models.BooleanField(default=False)  # the stand-in plays this seat until its owner comes back
    blocked_seconds = models.PositiveIntegerField(default=0, db_default=0)  # how long blocked mail held its clock
    nudged_at = models.DateTimeField(null=True, blank=True)  # when this seat last nudged a rival
    undo_refused_at = models.PositiveIntegerField(null=True, blank=True)  # the position at which a rival last said no
    undo_refused_by = models.PositiveSmallIntegerField(null=True, blank=True)  # that rival's seat number
    # The last plan that was dropped unplayed: {"position": …, "choices": […]}, with no choices if an undo dropped it.
    dropped_plan = models.JSONField(null=True, blank=True)
    # The seat is in a rematch that was accepted through a link to the game before, so that link leads here too.
    accepted_by_link = models.BooleanField(default=False, db_default=False)
    present_until = models.DateTimeField(null=True, blank=True)  # its player is at the table; see play/presence.py
    vacation_announced_on = models.DateField(null=True, blank=True)  # when the rivals were last notified of one

    # The id of the seat's first OutgoingMail, under which later mails are threaded.
    first_mail = models.BigIntegerField(null=True, blank=True)
    # How many answers to commands were mailed since the seat's last move; capped to stop mail loops.
    answers = models.PositiveSmallIntegerField(default=0)
    remarks_seen = models.PositiveIntegerField(default=0)  # the number of the last remark that was mailed to the seat

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]
        indexes = [models.Index(fields=["player", "place"], name="seat_results")]  # for "My games" and totals

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"


class Move(models.Model):
    """One entry of a game's history: a move, a resignation, an undo or a closing.

    Database triggers refuse to change or delete a row, and only `games.play` adds one.
    """

    class Source(models.TextChoices):
        """How the entry was made."""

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
    text = models.CharField(max_length=200)  # in the engine's canonical spelling
    source = models.CharField(max_length=10, choices=Source)
    # Which bot chose it, and in which version, such as "hard 1". Null for a person's entry, and if it is not known.
    bot_version = models.CharField(max_length=32, null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # The turn's clock when the entry was made, copied from the game, so that an undo can restore the time left.
    clock_from = models.DateTimeField(null=True, blank=True)
    used_seconds = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "position"], name="one_entry_a_position")]

    def __str__(self) -> str:
        return self.text


class Remark(models.Model):
    """A chat message, or news for everyone in a game, such as a hint or a vacation.

    It is not part of the history, so it does not change the position or make a reply address stale.
    """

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
