"""Switches a player's daily puzzle on and off, and queues each day's mail."""

from datetime import date, datetime, time, timedelta
from enum import Enum, auto

from django.utils import timezone

from games.accounts.email_change import AddressChange
from games.clocks import quiet_hours
from games.clocks.pauses import local_to_utc
from games.core.declined import Declined
from games.core.locks import lock_account, lock_players
from games.models import MailedPuzzle, OutgoingMail, Player, PuzzleSubscription
from games.notices import outbox
from games.notices.puzzle_kinds import DailyPuzzle, PuzzlesStopped
from games.text import _, command_word

from . import stock, streaks

DEFAULT_HOUR = time(8)
MAX_UNANSWERED = 14  # mails in a row


class Start(Enum):
    """When a player who has asked gets their next puzzle."""

    NOW = auto()
    NEXT_DAY = auto()  # they have had today's
    AFTER_VACATION = auto()


def is_subscribed(player: Player) -> bool:
    return PuzzleSubscription.objects.filter(player=player).exists()


def mail_hour(player: Player) -> time:
    return player.digest_at or DEFAULT_HOUR


def local_day(player: Player, now: datetime) -> date:
    return now.astimezone(player.zone).date()


def subscribe(player: Player) -> Start:
    """Switch the daily puzzle on, and send today's unless the player has had it. Raises Declined."""
    now = timezone.now()
    with lock_account(player):
        if not (player.email and player.confirmed):
            raise Declined(_("The daily puzzle goes only to a confirmed address."))
        if not player.reachable:
            message = _("Your mail is switched off. Switch it on first, to get the daily puzzle.")
            raise Declined(message, [command_word("subscribe")])
        fresh = {"since": now, "due_at": _next_mail_at(player, now)}
        PuzzleSubscription.objects.update_or_create(player=player, defaults=fresh)
        if player.is_away(now):
            return Start.AFTER_VACATION
        return Start.NOW if _queue_puzzle(player, now, asked_for=True) else Start.NEXT_DAY


def unsubscribe(player: Player) -> None:
    """Stop the daily puzzle, and no other mail. The streak is kept, in case the player comes back."""
    with lock_players(player):
        PuzzleSubscription.objects.filter(player=player).delete()


def mail_if_due(player_id: int) -> None:
    """The task that queues a player's puzzle. A second worker finds that it is no longer due."""
    player = Player.objects.filter(pk=player_id).first()
    if player is None:
        return
    with lock_players(player):
        now = timezone.now()
        due = PuzzleSubscription.objects.filter(player=player, due_at__lte=now)
        if (subscription := due.select_related("player").first()) is None:
            return
        player = subscription.player
        if quiet_hours.is_quiet(player, now):  # here and not in the outbox, since they may end on the next day
            due.update(due_at=quiet_hours.end_of_quiet(player, now))
            return
        due.update(due_at=_next_mail_at(player, now))
        if not player.reachable or player.is_away(now):
            return
        if _has_fallen_silent(subscription):
            subscription.delete()
            outbox.notify_player(player, PuzzlesStopped())
        else:
            _queue_puzzle(player, now)


def on_hours_changed(player: Player) -> None:
    """Move the next mail to the new hour of the player's day. If that has passed, it is due, unless they had it."""
    due_at = local_to_utc(local_day(player, timezone.now()), mail_hour(player), player.zone)
    PuzzleSubscription.objects.filter(player=player).update(due_at=due_at)


def on_address_changed(change: AddressChange) -> str:
    """The mail in the old mailbox can no longer be answered. A wish that was made from the new one comes along."""
    player, now = change.player, timezone.now()
    streaks.excuse_open(player.mailed_puzzles.all(), now)
    if change.invitee and is_subscribed(change.invitee):
        PuzzleSubscription.objects.get_or_create(player=player, defaults={"due_at": _tomorrow(player, now)})
    return ""


def allow_for_restore(backup_at: datetime, now: datetime) -> None:
    """Answers since the backup are lost, and today's mail may have gone out already."""
    streaks.excuse_open(MailedPuzzle.objects.all(), backup_at)
    for subscription in PuzzleSubscription.objects.select_related("player"):
        subscription.due_at = _tomorrow(subscription.player, now)
        subscription.save(update_fields=["due_at"])


def _next_mail_at(player: Player, now: datetime) -> datetime:
    return quiet_hours.next_digest(player, mail_hour(player), now)


def _tomorrow(player: Player, now: datetime) -> datetime:
    midnight = quiet_hours.next_digest(player, time(0), now)
    return _next_mail_at(player, midnight - timedelta(seconds=1))


def _queue_puzzle(player: Player, now: datetime, *, asked_for: bool = False) -> bool:
    """Queue the puzzle of the player's day, unless they have had it. Call this with the player locked."""
    day = local_day(player, now)
    if asked_for:
        streaks.undelivered(player).filter(day=day).delete()
    if player.mailed_puzzles.filter(day=day).exists():
        return False
    streaks.undelivered(player).update(outcome=MailedPuzzle.Outcome.EXCUSED)  # the outbox does not keep its rows
    outbox.notify_player(player, DailyPuzzle(day.isoformat()), asked_for=asked_for)
    mail = player.mails.filter(kind=DailyPuzzle.kind, channel=OutgoingMail.Channel.MAIL).latest("pk")
    player.mailed_puzzles.create(day=day, puzzle=stock.of_day(day).id, mail_id=mail.pk, created_at=now)
    stock.ask_for_more()
    return True


def _has_fallen_silent(subscription: PuzzleSubscription) -> bool:
    mailed = streaks.delivered(subscription.player).filter(created_at__gte=subscription.since)
    answers = list(mailed.order_by("-day").values_list("answered_at", flat=True)[:MAX_UNANSWERED])
    return len(answers) == MAX_UNANSWERED and not any(answers)
