"""Recovers an account from a leaked link or from stopped mail. Both send fresh turn notices."""

from datetime import timedelta

from django.db.models import F, QuerySet

from games.core.declined import Declined
from games.core.locks import lock_account
from games.core.rate_limits import RateLimit
from games.models import FollowUp, Game, OutgoingMail, Player, Seat, Webhook
from games.models.ids import unguessable
from games.play.follow_ups import follow_up
from games.text import _

RESEND_LIMIT = RateLimit("fresh turn mails", 10, timedelta(days=1))
OUTDATED = "sent before mail was switched on again, or to an earlier address"  # the `outcome` of such a mail


def revoke_links(player: Player) -> None:
    """End every way into the account, and whatever a thief may have set up to work unseen. Raises Declined.

    `consequences.of_revoking` tells the player of each.
    """
    with lock_account(player):
        _count_resend(player)
        player.api_keys.all().delete()
        Webhook.objects.filter(player=player).delete()
        seats_with_plans(player).update(plan=[])
        player.has_webhook, player.calendar_key = False, ""
        player.save(update_fields=["has_webhook", "calendar_key"])
        renew_key(player)


def seats_with_plans(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(game__status=Game.Status.RUNNING).exclude(plan=[])


def resume_mail(player: Player) -> None:
    """Switch mail back on after a bounce, a complaint or an unsubscription. Raises Declined."""
    with lock_account(player):
        if player.mail != Player.Mail.OK:
            _count_resend(player)
            player.mail = Player.Mail.OK
            player.save(update_fields=["mail"])
            mark_sent_mail_outdated(player)
            _resend_turn_notices(player)


def mark_sent_mail_outdated(player: Player) -> None:
    """Keep a late or repeated report on any mail sent so far from stopping the player's mail."""
    player.mails.filter(state=OutgoingMail.State.SENT).exclude(outcome=OUTDATED).update(outcome=OUTDATED)


def renew_key(player: Player, key: str = "") -> None:
    """Replace the key that signs the player's tokens, and sign them out everywhere. Call this inside `lock_account`."""
    player.key, player.has_push = key or unguessable(), False
    player.save(update_fields=["key", "has_push"])
    player.push_devices.all().delete()  # a push holds a seat's link
    player.mailed_links.all().delete()
    player.held_commands.all().delete()
    player.sessions.all().delete()
    _resend_turn_notices(player)


def _resend_turn_notices(player: Player) -> None:
    follow_up(list(player.seats.filter(number=F("game__mover")).order_by("game_id")), FollowUp.Kind.RESEND)


def _count_resend(player: Player) -> None:
    if not RESEND_LIMIT.consume(player.pk):
        raise Declined(_("You can do that {most} times a day.", most=RESEND_LIMIT.limit), code="rate_limited")
