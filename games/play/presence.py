"""Records who is at a table: they have it open over a live connection, and have touched it lately."""

from datetime import datetime, timedelta

from games.core.transactions import atomic_write
from games.models import OutgoingMail, Seat
from games.notices import outbox

PRESENT_AFTER_INPUT = timedelta(minutes=2)


def is_at_table(seat: Seat, now: datetime) -> bool:
    return seat.present_until is not None and seat.present_until > now


def stay_until(seat_id: int, until: datetime) -> None:
    """Presence ends by itself at this time, so a process that dies holds no mail for longer."""
    with atomic_write():
        Seat.objects.filter(pk=seat_id).update(present_until=until)


def leave(seat_id: int) -> None:
    """End a seat's presence, and send what was held for it."""
    with atomic_write():
        Seat.objects.filter(pk=seat_id).update(present_until=None)
    outbox.release(OutgoingMail.objects.filter(seat=seat_id), OutgoingMail.AT_TABLE)
