"""The timetable of one turn."""

import heapq
import math
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from games.core import fast_queries
from games.models import Game, Outage, Player, Vacation

from .pauses import Pause, advance, running_time, weekends

REMIND_AT = (0.5, 0.9)  # of the time for a move
REMIND_WITHOUT_CLOCK = tuple(timedelta(days) for days in (2, 6, 14, 30, 53))
ABANDONED_AFTER = timedelta(days=60)  # with no sign of life from anyone, where no clock acts
_LONGEST_PAUSE_FOR_UNREACHABLE = timedelta(days=1)


class TurnSchedule(NamedTuple):
    reminders: list[datetime]
    deadline: datetime | None
    acts_at: datetime  # when the game's policy acts or, where there is none, when the game is closed

    def next_look(self, reminded: int) -> datetime:
        return min([*self.reminders[reminded:], self.acts_at])


def turn_schedule(game: Game, player: Player, start: datetime, outages: bool = True) -> TurnSchedule:
    """For a clock that runs from `start`. One that starts just now can do without `outages`."""
    pauses_from = _pauses(game, player, start, outages)

    def after(moment: datetime, length: timedelta) -> datetime:
        return advance(moment, length, pauses_from(moment))

    if game.seconds_per_move is None:
        reminders = [after(start, wait) for wait in REMIND_WITHOUT_CLOCK]
        return TurnSchedule(reminders, None, after(max(start, game.active_at), ABANDONED_AFTER))
    allowed = timedelta(seconds=game.seconds_per_move + (game.extra_seconds or 0))
    reminders, deadline = [after(start, allowed * share) for share in REMIND_AT], after(start, allowed)
    if game.on_timeout == Game.OnTimeout.NOTHING:
        return TurnSchedule(reminders, deadline, after(max(deadline, game.active_at), ABANDONED_AFTER))
    return TurnSchedule(reminders, deadline, deadline)


def deadline_to_show(game: Game, player: Player, now: datetime) -> datetime | None:
    """The deadline for a mail that is written now, and that starts the clock if nothing has."""
    return game.deadline if game.clock_from else turn_schedule(game, player, now, outages=False).deadline


def start_clock(game: Game, player: Player, now: datetime, *, told: bool) -> None:
    """Start the clock of the turn at `game.position`, unless it runs or the game has moved on.

    If the player could not be `told`, it starts after one move's time, and a day at most.
    """
    if not told:
        now += min(_LONGEST_PAUSE_FOR_UNREACHABLE, timedelta(seconds=game.seconds_per_move or 86400))
    times = turn_schedule(game, player, now, outages=False)
    waiting = {"id": game.pk, "position": game.position, "clock_from": None, "status": Game.Status.RUNNING}
    fast_queries.update(Game, waiting, clock_from=now, deadline=times.deadline, due_at=times.next_look(0))


def extra_seconds_to_keep_deadline(game: Game, player: Player) -> int:
    """Return the seconds that the turn needs, under the player's new weekend, to last until its stored deadline."""
    if game.clock_from is None or game.deadline is None or game.seconds_per_move is None:
        return 0
    pauses = _pauses(game, player, game.clock_from, outages=True)(game.clock_from)
    needed = running_time(game.clock_from, game.deadline, pauses)
    return max(0, math.ceil(needed.total_seconds()) - game.seconds_per_move)


def _pauses(game: Game, player: Player, since: datetime, outages: bool) -> Callable[[datetime], Iterator[Pause]]:
    """Load vacations and outages once, and return a function that gives them in order with the weekends from a time."""
    stored: list[Pause] = []
    if player.is_away(since):
        stored += Vacation.objects.filter(player=player, ends__gt=since).values_list("starts", "ends")
    if outages:
        stored += Outage.objects.filter(ends__gt=since).values_list("starts", "ends")
    stored.sort()
    days = player.weekend_days if game.skip_weekends and game.seconds_per_move else frozenset()
    return lambda start: iter(heapq.merge(stored, weekends(start, days, player.zone)))
