"""The transaction in which a tournament changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F
from django.utils import timezone

from games.core.locks import lock_club
from games.models import Tournament


@contextmanager
def lock_tournament(tournament_id: str) -> Iterator[Tournament]:
    """Lock the tournament's club and its own row, and load it. Lock no game inside, but for one that is new."""
    rows = Tournament.objects.filter(pk=tournament_id)
    with lock_club(rows.values_list("club", flat=True).get()):
        rows.update(revision=F("revision") + 1)
        yield rows.get()


def mark_due(tournament: Tournament) -> None:
    """Have a worker look at the tournament, which the next sweep does."""
    tournament.due_at = timezone.now()
    tournament.save(update_fields=["due_at"])
