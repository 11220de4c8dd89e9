"""The periodic task that deletes old mail text and expired rows, and cancels open games that did not fill."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.expired_data import delete_expired
from games.core.transactions import atomic_write
from games.lobby.expiry import expire_open_games
from games.models import HeldCommands, IncomingMail, MailboxMail, OutgoingMail, Tally

_BATCH_SIZE = 500


def clean_up() -> None:
    """Delete whatever is past its retention time.

    An old mail loses its text but keeps its row, so that a duplicate is still ignored and an old Message-ID still
    identifies its seat.
    """
    now = timezone.now()
    cutoff = now - timedelta(days=settings.KEEP_MAIL_DAYS)
    incoming = IncomingMail.objects.filter(emptied=False, received_at__lt=cutoff)
    processed = incoming.exclude(state=IncomingMail.State.WAITING)
    _update_in_batches(processed, raw=b"", sender="", envelope_sender=None, emptied=True)
    outgoing = OutgoingMail.objects.filter(emptied=False, created_at__lt=cutoff, due_at=None)
    _update_in_batches(outgoing, details={}, emptied=True)
    with atomic_write():
        MailboxMail.objects.filter(at__lt=cutoff).delete()
        Tally.objects.filter(ends__lt=now).delete()
        HeldCommands.objects.filter(expires_at__lt=now).delete()
        delete_expired(now)
    expire_open_games()


def _update_in_batches(rows: QuerySet[IncomingMail] | QuerySet[OutgoingMail], **columns: object) -> None:
    """Update the rows in short transactions, so that no move waits long. The update must take them out of `rows`."""
    while batch := list(rows.values_list("pk", flat=True)[:_BATCH_SIZE]):
        with atomic_write():
            rows.filter(pk__in=batch).update(**columns)
