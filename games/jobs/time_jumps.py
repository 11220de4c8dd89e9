"""Repairs the stored times after the system clock has gone back, which leaves them in the future.

A jump ahead needs no repair: the sweep takes it for an outage, which pauses every clock. Either the time before the
jump back or the time after it may be the wrong one, so the repair only ever gives players more time.
"""

import logging
from datetime import datetime, timedelta

from django.db.models import CharField, F, Model, QuerySet, Value
from django.db.models.functions import Cast, Concat, Least
from django.utils import timezone

from games import models
from games.clocks import outages, turn_clock
from games.core import incidents
from games.core.leases import LEASE_DURATION
from games.core.locks import lock_game
from games.core.transactions import atomic_write
from games.models import Fault, Game, Heartbeat, Incident, Outage, OutgoingMail, Player, Vacation
from games.notices import kinds, outbox
from games.play import stand_in_delay
from games.play.current_turn import restart_turn
from games.tournaments import rescheduling

log = logging.getLogger(__name__)

# A smaller step, or difference between machines, only delays work by as much.
TOLERANCE = timedelta(minutes=2)
_ALERT_INTERVAL = timedelta(hours=1)  # one machine with a wrong clock causes a jump at every other sweep

_Columns = dict[type[Model], tuple[str, ...]]
# Times from which the service counts an interval or a wait.
_INTERVAL_STARTS: _Columns = {
    Heartbeat: ("at",),
    Incident: ("began_at", "seen_at", "ended_at"),
    Game: ("active_at",),
    models.Seat: ("nudged_at",),
    models.ApiKey: ("used_at",),
    OutgoingMail: ("sent_at",),
    models.Member: ("created_at",),
    models.Round: ("started_at", "outages_until", "ended_at"),
}
# Records of when something happened. A game's end stays, because the order of the ratings depends on it.
_RECORDS: _Columns = {
    Game: ("created_at", "started_at"),
    Player: ("created_at",),
    OutgoingMail: ("created_at",),
    models.IncomingMail: ("received_at",),
    models.MailboxMail: ("at",),
    models.Remark: ("at",),
    models.Restore: ("at",),
    models.Club: ("created_at",),
    models.Member: ("joined_at",),
    models.Tournament: ("created_at", "started_at", "ended_at"),
    models.LogEntry: ("at",),
    models.Webhook: ("tried_at",),
    models.PushDevice: ("created_at", "tried_at", "failing_since"),
    models.MailedPuzzle: ("created_at", "answered_at"),
    models.PuzzleSubscription: ("since",),
    models.StoredPuzzle: ("created_at",),
}
_EXPIRIES: dict[type[Model], str] = {
    models.Tally: "ends",
    models.MailedLink: "expires_at",
    models.HeldCommands: "expires_at",
}


def repair_after_time_jump(now: datetime) -> None:
    """Repair every stored time if the last sweep lies in the future. Call this before the sweep stores its own."""
    future_sweep = Heartbeat.objects.filter(name=outages.SWEEP, at__gt=now + TOLERANCE)
    if not future_sweep.exists():
        return
    with atomic_write():
        last = future_sweep.select_for_update().first()
        now = timezone.now()  # a sweep that was held up has an old `now`, and the clock has not jumped
        if last and last.at > now + TOLERANCE:
            _repair(now, last.at - now)


def _repair(now: datetime, jump: timedelta) -> None:
    # The jump ahead was recorded as an outage. Without one, the records may be right and the present time wrong.
    was_ahead = Outage.objects.filter(ends__gt=now, ends__gte=F("starts") + (jump - TOLERANCE)).exists()
    Outage.objects.filter(starts__gte=now).delete()
    Outage.objects.filter(ends__gt=now).update(ends=now)
    _move_vacations(now, jump if was_ahead else timedelta())
    _reschedule_work(now)
    _reschedule_digests(now)
    _repair_clocks(now)
    rescheduling.allow_for_time_jump(now, TOLERANCE)
    _move_back(_INTERVAL_STARTS, now, jump)
    if was_ahead:
        _move_back(_RECORDS, now, jump)
    for model, column in _EXPIRIES.items():
        _later_than(model, column, now).update(**{column: F(column) - jump})
    _report(now, jump)


def _later_than(model: type[Model], column: str, time: datetime) -> QuerySet[Model]:
    return model._base_manager.filter(**{f"{column}__gt": time})


def _move_back(tables: _Columns, now: datetime, jump: timedelta) -> None:
    for model, columns in tables.items():
        for column in columns:
            _later_than(model, column, now + TOLERANCE).update(**{column: Least(F(column) - jump, Value(now))})


def _move_vacations(now: datetime, sooner: timedelta) -> None:
    """Begin each vacation that starts in the future at once, and end it `sooner`."""
    for vacation in Vacation.objects.filter(starts__gt=now + TOLERANCE).order_by("player", "pk"):
        ends = vacation.ends - sooner
        Player.objects.filter(pk=vacation.player_id, away_until=vacation.ends).update(away_until=ends)
        Vacation.objects.filter(pk=vacation.pk).update(starts=min(vacation.starts - sooner, now), ends=ends)


def _reschedule_work(now: datetime) -> None:
    """Make all waiting work due, but only after a lease, since a worker may be at it. Quiet hours hold a mail anew."""
    soon = now + LEASE_DURATION
    OutgoingMail.objects.filter(due_at__gt=soon).exclude(kind=kinds.Digest.kind).update(due_at=soon)
    models.Job.objects.filter(due_at__gt=soon).update(due_at=soon)
    models.Erasure.objects.filter(due_at__gt=soon).update(due_at=soon)
    delay_ends = now + stand_in_delay.DELAY
    models.StandInDelay.objects.filter(due_at__gt=delay_ends).update(due_at=delay_ends)
    models.PuzzleSubscription.objects.filter(due_at__gt=now + timedelta(days=2)).update(due_at=now)


def _reschedule_digests(now: datetime) -> None:
    digests = OutgoingMail.objects.filter(kind=kinds.Digest.kind)
    digests.filter(due_at__isnull=False).delete()
    # A digest's occasion names its day. One that went out early would keep that day's own from being queued.
    recent = digests.filter(created_at__gt=now - timedelta(days=2))
    recent.update(occasion=Concat(Value("past digest "), Cast("pk", CharField())))
    for player in Player.objects.exclude(digest_at=None):
        outbox.schedule_digest(player, now)


def _repair_clocks(now: datetime) -> None:
    """Restart each turn whose player was told a deadline by the other time, and have the rest recomputed."""
    future = now + TOLERANCE
    running = Game.objects.filter(status=Game.Status.RUNNING)
    told = OutgoingMail.objects.filter(sent_at__gt=future, seat__number=F("seat__game__mover"))
    affected = {
        *running.filter(clock_from__gt=future).values_list("pk", flat=True),
        *told.values_list("seat__game", flat=True),
    }
    for game_id in sorted(affected):
        with lock_game(game_id) as loaded:
            game = loaded.game
            if game.untold == Fault.PLAYER and game.clock_from:  # the clock waits for the player, and rightly so
                running.filter(pk=game_id).update(
                    clock_from=min(game.clock_from, now + turn_clock.wait_for_player(game))
                )
            else:
                restart_turn(loaded)
    running.exclude(clock_from=None).update(due_at=now)
    next_look = turn_clock.new_turn(now)["due_at"]
    running.filter(due_at__gt=next_look).update(due_at=next_look)


def _report(now: datetime, jump: timedelta) -> None:
    length = timedelta(seconds=round(jump.total_seconds()))
    detail = f"The system clock went back by {length}. Check that every machine keeps its time by NTP."
    log.warning("%s", detail, extra={"repeats": True})
    if not Incident.objects.filter(kind=Incident.Kind.TIME_JUMP, seen_at__gt=now - _ALERT_INTERVAL).exists():
        incidents.record(Incident.Kind.TIME_JUMP, detail)
