"""A player's own settings."""

from datetime import timedelta
from typing import Any

from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.models import ApiKey, Player
from games.models.ids import unguessable
from games.play.mail_hours import hours_changed
from games.play.turns import resend_turn_notices
from games.text import _

CHANGES = RateLimit("changes to an account", 100, timedelta(hours=1))
FRESH_STARTS = RateLimit("fresh turn mails", 10, timedelta(days=1))


def save_preferences(player: Player, **wishes: Any) -> None:
    """Save these clean fields of `Player`, and let held mail and deadlines follow. Raises Declined."""
    with atomic_write():
        lock(player)
        changed = [name for name, value in wishes.items() if getattr(player, name) != value]
        if changed and not CHANGES.consume(player.pk):
            raise Declined(_("That is a lot of changes. Try again in an hour."), code="rate_limited")
        hours = _hours(player)
        for name in changed:
            setattr(player, name, wishes[name])
        player.save(update_fields=changed)
        if "name" in changed:  # a name that came with an imported game would hide the chosen one
            player.seats.exclude(name="").update(name="")
        if _hours(player) != hours:
            hours_changed(player)


def revoke_links(player: Player) -> None:
    """Void every link, reply address, API key and session of the player, and send new turn mails. Raises Declined."""
    with atomic_write():
        lock(player)
        _count_fresh_start(player)
        ApiKey.objects.filter(player=player).delete()
        renew_key(player)


def resume_mail(player: Player) -> None:
    """After a bounce, a complaint or an unsubscription. Raises Declined."""
    with atomic_write():
        lock(player)
        if player.mail != Player.Mail.OK:
            _count_fresh_start(player)
            player.mail = Player.Mail.OK
            player.save(update_fields=["mail"])
            resend_turn_notices(player)


def renew_key(player: Player) -> None:
    """Call it inside `writing()`. The browser that asked for it must sign in again."""
    player.key = unguessable()
    player.save(update_fields=["key"])
    player.mailed_links.all().delete()
    player.sessions.all().delete()
    resend_turn_notices(player)


def lock(player: Player) -> None:
    """Hold and reload the player's row. Raises Declined if they were signed out, or erased, since it was loaded."""
    try:
        player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True).filter(key=player.key))
    except Player.DoesNotExist:
        raise Declined(_("You have been signed out meanwhile, so nothing has changed.")) from None


def _count_fresh_start(player: Player) -> None:
    if not FRESH_STARTS.consume(player.pk):
        raise Declined(_("You can do that {most} times a day.", most=FRESH_STARTS.limit), code="rate_limited")


def _hours(player: Player) -> tuple[object, ...]:
    return player.time_zone, player.weekend_days, player.quiet_from, player.quiet_until, player.digest_at
