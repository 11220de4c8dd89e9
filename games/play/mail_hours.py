"""What follows when a player changes their quiet hours, digest, time zone or weekend."""

from datetime import datetime

from django.utils import timezone

from games import notices
from games.clocks.hours import next_digest
from games.models import OutgoingMail, Player
from games.tables import locked
from games.transactions import writing

from .turns import announce_again, reconsider, waiting_for


def hours_changed(player: Player) -> None:
    """Call it once the player is saved. Mail that was held is looked at afresh, and deadlines are counted anew."""
    with writing():
        held = player.mails.filter(state=OutgoingMail.State.WAITING, outcome=OutgoingMail.HELD)
        held.update(due_at=timezone.now(), outcome="")
        player.mails.filter(state=OutgoingMail.State.WAITING, kind="digest").delete()
        announce_again(player, only_untold=True)
        waiting = waiting_for(player)
        for game_id in waiting:
            with locked(game_id) as table:
                reconsider(table)
        if waiting:
            plan_digest(player, timezone.now())


def plan_digest(player: Player, now: datetime) -> None:
    if player.digest_at:
        due_at = next_digest(player, player.digest_at, now)
        notices.tell_player(player, "digest", occasion=due_at.isoformat(), due_at=due_at)
