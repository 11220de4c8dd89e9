"""Deleting what is kept only for a while."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.expired_data import delete_expired
from games.core.transactions import atomic_write
from games.lobby.expiry import expire_open_games
from games.models import IncomingMail, MailboxMail, OutgoingMail, Tally

_BATCH = 500


def clean_up() -> None:
    """A mail's row outlives its words: it keeps a duplicate silent, and an old Message-ID leading to its seat."""
    now = timezone.now()
    old = now - timedelta(days=settings.KEEP_MAIL_DAYS)
    read = IncomingMail.objects.filter(emptied=False, received_at__lt=old).exclude(state=IncomingMail.State.WAITING)
    _in_batches(read, raw=b"", sender="", envelope_sender=None, emptied=True)
    _in_batches(OutgoingMail.objects.filter(emptied=False, created_at__lt=old, due_at=None), details={}, emptied=True)
    with atomic_write():
        MailboxMail.objects.filter(at__lt=old).delete()
        Tally.objects.filter(ends__lt=now).delete()
        delete_expired(now)
    expire_open_games()


def _in_batches(rows: QuerySet[IncomingMail] | QuerySet[OutgoingMail], **emptied: object) -> None:
    """Short transactions, so that no move waits for one."""
    while batch := list(rows.values_list("pk", flat=True)[:_BATCH]):
        with atomic_write():
            rows.filter(pk__in=batch).update(**emptied)
