"""What follows when a player changes their quiet hours, digest, time zone or weekend."""

from datetime import datetime

from django.utils import timezone

from games.clocks.quiet_hours import next_digest
from games.core.loaded_game import lock_game
from games.core.transactions import atomic_write
from games.models import OutgoingMail, Player
from games.notices import outbox

from .turns import games_waiting_for, refresh_clock, resend_turn_notices


def hours_changed(player: Player) -> None:
    """Call it once the player is saved. Mail that was held is looked at afresh, and deadlines are counted anew."""
    with atomic_write():
        held = player.mails.filter(state=OutgoingMail.State.WAITING, outcome=OutgoingMail.HELD)
        held.update(due_at=timezone.now(), outcome="")
        player.mails.filter(state=OutgoingMail.State.WAITING, kind="digest").delete()
        resend_turn_notices(player, only_untold=True)
        waiting = games_waiting_for(player)
        for game_id in waiting:
            with lock_game(game_id) as loaded:
                refresh_clock(loaded)
        if waiting:
            plan_digest(player, timezone.now())


def plan_digest(player: Player, now: datetime) -> None:
    if player.digest_at:
        due_at = next_digest(player, player.digest_at, now)
        outbox.notify_player(player, "digest", occasion=due_at.isoformat(), due_at=due_at)
