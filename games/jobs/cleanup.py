"""The periodic task that deletes old mail and expired rows, and cancels open games that did not fill."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min
from django.utils import timezone

from games.accounts.expired_data import delete_expired
from games.clubs.expiry import expire_invitations
from games.core.transactions import atomic_write
from games.lobby.expiry import expire_open_games
from games.models import Game, HeldCommands, Incident, MailboxMail, Outage, Tally

from . import old_mail

_KEEP_TROUBLE = timedelta(days=90)  # outages and incidents, after their end


def clean_up() -> None:
    """Delete whatever is past its retention time."""
    now = timezone.now()
    with atomic_write():
        MailboxMail.objects.filter(at__lt=now - timedelta(days=settings.KEEP_MAIL_DAYS)).delete()
        Tally.objects.filter(ends__lt=now).delete()
        HeldCommands.objects.filter(expires_at__lt=now).delete()
        Incident.objects.filter(ended_at__lt=now - _KEEP_TROUBLE).delete()
        delete_expired(now)
    expire_open_games()
    expire_invitations()
    _delete_old_outages(now)
    old_mail.shorten_large_mail(now)  # first, so that the batches below hold no large rows
    old_mail.empty_old_mail(now)
    old_mail.delete_old_mail(now)


def _delete_old_outages(now: datetime) -> None:
    """Delete the old outages that no running game has seen. An undo can bring back the clock of an earlier turn."""
    old = Outage.objects.filter(ends__lt=now - _KEEP_TROUBLE)
    if old.exists():
        oldest_game = Game.objects.filter(status=Game.Status.RUNNING).aggregate(at=Min("created_at"))["at"]
        with atomic_write():
            old.filter(ends__lt=oldest_game or now).delete()
