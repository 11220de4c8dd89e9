"""Saves a player's settings. The settings page and the mail commands both go through `save_preferences`."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from games.core.declined import Declined
from games.core.locks import lock_account
from games.core.rate_limits import RateLimit
from games.models import Player
from games.notices import push_first
from games.play.current_turn import apply_new_hours
from games.text import _

CHANGE_LIMIT = RateLimit("changes to an account", 100, timedelta(hours=1))
# Each is called in the transaction that changes when a player gets mail. games/apps.py fills it.
HOURS_CHANGED_LISTENERS: list[Callable[[Player], None]] = []


def save_preferences(player: Player, **fields: Any) -> None:
    """Save these validated fields of `Player`, and update held notices and deadlines to match. Raises Declined."""
    with lock_account(player):
        changed = [name for name, value in fields.items() if getattr(player, name) != value]
        if changed and not CHANGE_LIMIT.consume(player.pk):
            raise Declined(_("That is a lot of changes. Try again in an hour."), code="rate_limited")
        old_hours = _hours(player)
        for name in changed:
            setattr(player, name, fields[name])
        player.save(update_fields=changed)
        if "name" in changed:  # a name that came with an imported game would hide the chosen one
            # An invited seat keeps its placeholder, or the host would learn the name behind an address.
            player.seats.filter(accepted=True).exclude(name="").update(name="")
        if "push_first" in changed:
            push_first.release(player)
        if _hours(player) != old_hours:
            apply_new_hours(player)
            for listener in HOURS_CHANGED_LISTENERS:
                listener(player)


def _hours(player: Player) -> tuple[object, ...]:
    """Return all that affects when notices go out and clocks run. The default weekend depends on the language."""
    return player.time_zone, player.weekend_days, player.quiet_from, player.quiet_until, player.digest_at
