"""Computes a player's quiet hours, in which notices are held back, and the time of their daily digest."""

from datetime import datetime, time, timedelta

from games.models import Player

from .pauses import local_to_utc

_MAX_SEARCH_MINUTES = 2 * 24 * 60


def is_quiet(player: Player, when: datetime) -> bool:
    starts, ends = player.quiet_from, player.quiet_until
    if starts is None or ends is None:
        return False
    hour = when.astimezone(player.zone).time()
    return starts <= hour < ends if starts <= ends else hour >= starts or hour < ends


def end_of_quiet(player: Player, now: datetime) -> datetime:
    """Return the first time from `now` at which the player's local time is outside their quiet hours."""
    start = now.replace(second=0, microsecond=0)
    # Search minute by minute, because daylight saving can skip or repeat the hour in which they end.
    minutes = (start + timedelta(minutes=count) for count in range(_MAX_SEARCH_MINUTES))
    return max(next((when for when in minutes if not is_quiet(player, when)), now + timedelta(days=1)), now)


def next_digest(player: Player, hour: time, now: datetime) -> datetime:
    """Return the first time after `now` at which the player's local time is `hour`."""
    today = now.astimezone(player.zone).date()
    times = (local_to_utc(today + timedelta(days), hour, player.zone) for days in range(3))
    return next(when for when in times if when > now)
