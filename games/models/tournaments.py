"""Models for a tournament: its options, its entrants, its rounds with their pairings, and its log."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import RuleSet

from .clubs import Club, Member
from .games import MAX_TITLE_LENGTH, Game
from .ids import unguessable

MAX_REASON_LENGTH = 200


class Tournament(models.Model):
    """A round robin, a Swiss, a ladder, or one season of a league."""

    class Format(models.TextChoices):
        ROUND_ROBIN = "round-robin"
        SWISS = "swiss"
        LADDER = "ladder"
        LEAGUE = "league"  # a round robin in each division, which repeats

    class State(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"  # without having started, if it was called off

    id = models.CharField(primary_key=True, max_length=20, default=unguessable)
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField()
    starts_when_answered = models.BooleanField(default=False)  # sooner, once everyone who was asked has answered
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    format = models.CharField(max_length=12, choices=Format)
    table = models.PositiveSmallIntegerField()  # how many seats a game has
    # As the organiser asked: null leaves it to the format. A Swiss stores the number here when it starts.
    round_count = models.PositiveSmallIntegerField(null=True, blank=True)
    round_seconds = models.PositiveIntegerField()

    # Of a league
    season = models.PositiveSmallIntegerField(default=1)
    season_count = models.PositiveSmallIntegerField(null=True, blank=True)  # null: until an organiser ends it
    previous = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="next_season")
    division_size = models.PositiveSmallIntegerField(default=8)
    promoted = models.PositiveSmallIntegerField(default=2)  # so many go up from a division, and down from the one above

    # For all its games
    rules = models.JSONField()  # a `RuleSet`, as data
    seconds_per_move = models.PositiveIntegerField()
    skip_weekends = models.BooleanField(default=False)
    on_timeout = models.CharField(max_length=10, choices=Game.OnTimeout, default=Game.OnTimeout.STAND_IN)
    allows_undo = models.BooleanField(default=True)
    hints = models.BooleanField(default=False)

    ending = models.BooleanField(default=False)  # an organiser has ended it, and its games are being settled
    rounds_ended = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)  # counts the transactions that locked it, for caches
    due_at = models.DateTimeField(null=True, blank=True)  # when it must next be looked at

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due")]

    def __str__(self) -> str:
        return self.name

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet.from_data(self.rules, strict=True)

    @property
    def is_ladder(self) -> bool:
        return self.format == self.Format.LADDER

    @property
    def has_next_season(self) -> bool:
        """Whether it is a season of a league that is to go on afterwards."""
        return self.format == self.Format.LEAGUE and not self.ending and self.season != self.season_count


class Entrant(models.Model):
    """A member's part in a tournament. Whoever returns to a ladder gets a new row, so the latest row counts."""

    class State(models.TextChoices):
        ASKED = "asked"
        DECLINED = "declined"  # or left before playing
        WAITING = "waiting"  # for a league's next season
        PLAYING = "playing"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"  # by an organiser
        ABSENT = "absent"  # dropped for making no move

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entrants")
    state = models.CharField(max_length=9, choices=State, default=State.PLAYING)
    seed = models.PositiveIntegerField(null=True, blank=True)  # from 0; null until they take part in a started one
    # `Tournament.rounds_ended` when they entered and when they left
    entered_after = models.PositiveIntegerField(default=0)
    left_after = models.PositiveIntegerField(null=True, blank=True)
    place = models.PositiveIntegerField(null=True, blank=True)  # copied from the final standings

    @property
    def playing(self) -> bool:
        return self.state == self.State.PLAYING


class Round(models.Model):
    """Games that start together and share an end date. On a ladder each challenge is a round, and they overlap."""

    class State(models.TextChoices):
        PLANNED = "planned"
        STARTING = "starting"  # its games are being dealt and its players told
        PLAYING = "playing"
        SETTLING = "settling"  # its time is up, and its unfinished games are being closed
        ENDED = "ended"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()  # from 1
    stage = models.PositiveSmallIntegerField(default=0)  # after groups, the final is the next stage
    advancing = models.PositiveSmallIntegerField(default=0)  # so many of each group play in the next stage
    state = models.CharField(max_length=8, choices=State, default=State.PLANNED)
    started_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    had_grace = models.BooleanField(default=False)  # its one automatic extension
    outages_until = models.DateTimeField(null=True, blank=True)  # `ends_at` allows for the outages up to this time
    ended_at = models.DateTimeField(null=True, blank=True)
    ended_as = models.PositiveIntegerField(null=True, blank=True)  # its place, from 1, in the order of ending
    challenger = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="challenges")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]


class Pairing(models.Model):
    """Those who are to meet in a round, with their game and its result. A pairing of one is a bye."""

    class State(models.TextChoices):
        WAITING = "waiting"  # not dealt yet
        PLAYING = "playing"
        SCORED = "scored"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    group = models.PositiveSmallIntegerField(default=0)  # or division, from 0
    entrants = models.JSONField()  # ids in seat order. Those who left before the deal get no seat in the game.
    seated = models.JSONField(default=list)  # the entrants' ids by the game's seat
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="pairing")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # Copied from the game's history: for each of `entrants`, a `games.tournaments.results.Result` as a list.
    results = models.JSONField(default=list)
    correction = models.JSONField(null=True, blank=True)  # an organiser's place for each of `entrants`; null forfeits


class LogEntry(models.Model):
    """One line of a tournament's log. It stores ids and numbers, and is worded when it is read."""

    class Kind(models.TextChoices):
        CREATED = "created"
        STARTED = "started"
        CALLED_OFF = "called off"
        ENDED = "ended"
        ENTERED = "entered"  # late
        WITHDREW = "withdrew"
        REMOVED = "removed"
        ABSENT = "absent"
        EXTENDED = "extended"
        GRACE = "grace"
        OUTAGE = "outage"
        SETTLED = "settled"
        CORRECTED = "corrected"
        CHANGED = "changed"  # the options of its games

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    kind = models.CharField(max_length=10, choices=Kind)
    by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")  # null: the site did it
    details = models.JSONField(default=dict)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)  # as the organiser typed it
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "log entries"
